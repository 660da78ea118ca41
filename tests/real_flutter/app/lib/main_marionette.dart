import 'package:marionette_flutter/marionette_flutter.dart';

import 'harness.dart';
import 'screens.dart';

void main() {
  MarionetteBinding.ensureInitialized();
  serve(screens);
}
