import 'acting/screens.dart' as acting;
import 'harness.dart';
import 'reading/screens.dart' as reading;

final Screens screens = {...reading.screens, ...acting.screens};
