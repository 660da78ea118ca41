// A finger on the screen.

// Far from the ids that the engine gives to real pointers.
var lastPointer = 1 << 30;

// Comes down at `from`, waits `hold` ms, and goes to `to` in moves of at most `step` pixels, one in each frame.
// With `flings` it lifts while still moving.
Future<Object?> touch(Offset from, {Offset? to, int hold = 0, double step = 40, bool flings = false, int buttons = 1}) async {
  final id = ++lastPointer, view = binding.renderViews.first.flutterView.viewId;
  final way = (to ?? from) - from, moves = (way.distance / step).ceil();
  // The speed is read from these times, so it does not depend on how fast the device draws.
  var time = clock.elapsed;
  binding.handlePointerEvent(PointerDownEvent(viewId: view, pointer: id, device: id, position: from, timeStamp: time, buttons: buttons));
  await pause(hold);
  time += Duration(milliseconds: hold);
  for (var i = 1; i <= moves; i++) {
    time += Duration(milliseconds: flings ? 16 : 100);
    binding.handlePointerEvent(PointerMoveEvent(
        viewId: view, pointer: id, device: id, position: from + way * (i / moves), delta: way / moves.toDouble(), timeStamp: time));
    // Flutter takes a finger that was last moved 40 ms ago to have stopped.
    if (i < moves || !flings) await frame();
  }
  binding.handlePointerEvent(PointerUpEvent(viewId: view, pointer: id, device: id, position: from + way, timeStamp: time));
  return null;
}

actions['tap'] = (p) => touch(point(p, 'x', 'y'));
actions['secondaryTap'] = (p) => touch(point(p, 'x', 'y'), buttons: 2);
actions['longPress'] = (p) => touch(point(p, 'x', 'y'), hold: 600);
actions['doubleTap'] = (p) async { await touch(point(p, 'x', 'y')); await pause(60); return touch(point(p, 'x', 'y')); };
actions['swipe'] = (p) => touch(point(p, 'startX', 'startY'), to: point(p, 'endX', 'endY'), flings: p['flings'] != null);

// Takes what is at one point to another, or to its `side`. Nothing is pressed unless it is known to move when dragged.
actions['drag'] = (p) async {
  var from = point(p, 'x', 'y'), to = point(p, 'toX', 'toY');
  Element? itemAt(Offset at) => under(at).where((e) => nameOf(e.widget) == '_ReorderableItem').firstOrNull;
  const waiting = {'ReorderableDelayedDragStartListener', 'LongPressDraggable'};
  const grips = {...waiting, 'ReorderableDragStartListener', 'Draggable'};
  final item = itemAt(from), other = itemAt(to);
  var grip = under(from).where((e) => grips.contains(nameOf(e.widget))).firstOrNull;
  if (item != null) {
    if (other == null) return {'refused': 'its list does not hold the place to which it should go'};
    // A handle comes before the row around it, whose long press may be taken by something else.
    grip = downFrom(item, grips).lastOrNull;
    if (grip == null) return {'refused': 'its row cannot be moved'};
    if (!rectOf(grip).contains(from)) from = rectOf(grip).center;
    // The list goes by the leading edge of the row that is moved.
    final a = rectOf(item), b = rectOf(other), vertical = a.left == b.left;
    final (start, end, first, last) = vertical ? (a.top, a.bottom, b.top, b.bottom) : (a.left, a.right, b.left, b.right);
    final onward = first > start, after = p['side'] == null ? onward : p['side'] == 'down';
    final shift = (after ? last : first) - (onward ? end : start);
    if (shift.abs() < 1 || identical(item, other)) return null;
    to = from + (vertical ? Offset(0, shift) : Offset(shift, 0));
  } else if (grip == null && !under(from).any((e) => e.widget is GestureDetector && (e.widget as GestureDetector).onPanUpdate != null)) {
    return {'refused': 'it is not in a Draggable or a reorderable list'};
  } else {
    to += Offset(0, number(p, 'beside'));
  }
  final dynamic w = grip?.widget;
  final int delay = nameOf(w) == 'LongPressDraggable' ? w.delay.inMilliseconds as int : 500;
  return touch(from, to: to, hold: waiting.contains(nameOf(w)) ? delay + 100 : 0, step: 20);
};
