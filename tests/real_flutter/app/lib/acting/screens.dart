// Screens that test how jevd acts.
import '../harness.dart';

final Screens screens = {};
