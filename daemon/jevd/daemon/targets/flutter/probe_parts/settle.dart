// Waits for the app to come to rest.

// Waits until nothing animates ("idle"), or until what does animate (a spinner, a cursor, a ripple) has not moved, faded
// or changed any control or text for `quiet` ms of frames ("steady"). It only watches: it never asks for a frame.
Future<Map<String, dynamic>> settle(Map<String, String> params) async {
  final timeout = num.tryParse(params['timeout'] ?? '') ?? 2000, quiet = num.tryParse(params['quiet'] ?? '') ?? 100;
  final clock = Stopwatch()..start();
  String? state, before;
  var calm = 0, looked = 0;
  // The times of the frames that showed the same screen. Two are too few: an animation's first frame changes nothing.
  final frames = <int>{};
  while (state == null) {
    await Future<void>.delayed(const Duration(milliseconds: 4));
    final drawing = binding.schedulerPhase != SchedulerPhase.idle, frame = binding.currentSystemFrameTimeStamp.inMilliseconds;
    calm = drawing || binding.hasScheduledFrame || binding.transientCallbackCount > 0 ? 0 : calm + 1;
    if (!binding.framesEnabled) {
      state = 'hidden';
    } else if (calm >= 2) {
      state = 'idle';
    } else if (clock.elapsedMilliseconds >= timeout) {
      state = 'timeout';
    } else if (calm == 0 && !drawing && clock.elapsedMilliseconds >= looked + 50) {
      final screen = observe(), now = json.encode(screen);
      if (now != before || screen['moving'] == true) frames.clear();
      frames.add(frame);
      if (frames.length >= 3 && frame - frames.first >= quiet) state = 'steady';
      before = now;
      looked = clock.elapsedMilliseconds;
    }
  }
  return {'state': state, 'ms': clock.elapsedMilliseconds, 'framesEnabled': binding.framesEnabled};
}
