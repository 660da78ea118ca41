import 'harness.dart';
import 'screens.dart';

void main() => serve(screens);
