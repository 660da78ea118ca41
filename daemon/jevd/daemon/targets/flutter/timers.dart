// Makes the app's timers visible, as a debounce shows in nothing else. One Dart expression, evaluated in dart:_internal,
// through which the VM makes every Timer. Its value gives those that the app has started since the last call.
() {
  final make = VMLibraryHooks.timerFactory!;
  var started = <(Timer, int)>[];
  VMLibraryHooks.timerFactory = (int ms, void Function(Timer) callback, bool repeats) {
    final timer = make(ms, callback, repeats);
    if (repeats || ms < 20) return timer;
    // Flutter's own timers fade a scrollbar or wait for a second tap.
    final caller = RegExp(r'\((package|file):(\w*)').firstMatch('${StackTrace.current}');
    if (caller != null && caller[2] != 'flutter') started..removeWhere((each) => !each.$1.isActive)..add((timer, ms));
    return timer;
  };
  return () { final taken = started; started = []; return taken; };
}()
