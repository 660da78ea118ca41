// Screens that test how jevd reads.
import '../harness.dart';
import 'captions.dart' as captions;
import 'errors.dart' as errors;
import 'names.dart' as names;
import 'visibility.dart' as visibility;

final Screens screens = {...captions.screens, ...errors.screens, ...names.screens, ...visibility.screens};
