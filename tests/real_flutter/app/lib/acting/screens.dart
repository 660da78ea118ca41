// Screens that test how jevd acts.
import '../harness.dart';
import 'gestures.dart' as gestures;
import 'looking.dart' as looking;
import 'timing.dart' as timing;
import 'typing.dart' as typing;

final Screens screens = {...gestures.screens, ...looking.screens, ...timing.screens, ...typing.screens};
