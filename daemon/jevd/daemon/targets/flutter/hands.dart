// jevd's in-app actions: one Dart expression, sent as probe.dart is. Where marionette has the same action, this takes
// the same name and parameters. `newTimers` is the value of timers.dart, or null.
() {
  final binding = WidgetsBinding.instance;
  final clock = Stopwatch()..start();

  Future<void> pause(int ms) => Future<void>.delayed(Duration(milliseconds: ms));
  // A hidden window draws none.
  Future<void> frame() => binding.endOfFrame.timeout(const Duration(seconds: 1), onTimeout: () {});
  double number(Map<String, String> p, String name) => double.parse(p[name]!);
  Offset point(Map<String, String> p, String x, String y) => Offset(number(p, x), number(p, y));
  String nameOf(Object? object) => object.runtimeType.toString().split('<').first;
  Rect rectOf(Element e) => MatrixUtils.transformRect(e.renderObject!.getTransformTo(null), e.renderObject!.semanticBounds);
  dynamic stateOf(Element? e) => e is StatefulElement ? e.state : null;

  List<Element> upFrom(Element? e) {
    final found = <Element>[if (e != null) e];
    e?.visitAncestorElements((each) { found.add(each); return true; });
    return found;
  }
  List<Element> downFrom(Element top, Set<String> names) {
    final found = <Element>[], isWanted = <Type, bool>{};
    void visit(Element e) {
      if (isWanted[e.widget.runtimeType] ??= names.contains(nameOf(e.widget))) found.add(e);
      e.visitChildren(visit);
    }
    visit(top);
    return found;
  }
  // The widgets that a pointer would reach there, innermost first.
  List<Element> under(Offset at) {
    final hits = HitTestResult();
    binding.hitTestInView(hits, at, binding.renderViews.first.flutterView.viewId);
    final creator = hits.path.map((hit) => hit.target).whereType<RenderObject>().firstOrNull?.debugCreator;
    return upFrom(creator is DebugCreator ? creator.element : null);
  }

  // Each gives its reply's fields, or null.
  final actions = <String, Future<Object?> Function(Map<String, String>)>{};
  part 'hands_parts/pointer.dart';
  part 'hands_parts/text.dart';
  part 'hands_parts/scrolling.dart';
  part 'hands_parts/pickers.dart';

  actions['pressBackButton'] = (p) async { binding.handlePopRoute(); await frame(); return null; };

  // The timers that the last action started: in its handlers, or in the frames that it caused.
  var started = <(Timer, int)>[], collected = Future<void>.value();
  List<(Timer, int)> takeTimers() => newTimers == null ? [] : (newTimers as dynamic)() as List<(Timer, int)>;
  Future<Object?> act(String name, Map<String, String> p) async {
    takeTimers();
    final mine = started = [], reply = await actions[name]!(p);
    collected = frame().then((_) { if (identical(mine, started)) mine.addAll(takeTimers()); });
    return reply;
  }

  final reads = <String, Future<Object?> Function(Map<String, String>)>{
    'actions': (p) async => {'names': [...actions.keys, 'takeScreenshots']},
    'awaitTimers': (p) async {
      await collected;
      final pending = started.where((each) => each.$1.isActive && each.$2 <= number(p, 'longest')), waited = pending.isNotEmpty;
      while (pending.isNotEmpty) await pause(10);
      return {'waited': waited};
    },
    'takeScreenshots': (p) async {
      if (binding.hasScheduledFrame) await frame();
      final root = binding.renderViews.first, scale = math.min(1.0, 2000 / root.paintBounds.longestSide);
      final image = await (root.debugLayer! as OffsetLayer).toImage(root.paintBounds, pixelRatio: scale);
      final bytes = await image.toByteData(format: ui.ImageByteFormat.png).whenComplete(image.dispose);
      return {'screenshots': [if (bytes != null) base64.encode(Uint8List.sublistView(bytes))]};
    },
  };

  for (final name in [...actions.keys, ...reads.keys]) {
    developer.registerExtension('ext.jevd.hands.v1.$name', (method, params) async {
      final reply = await (reads[name]?.call(params) ?? act(name, params));
      return developer.ServiceExtensionResponse.result(json.encode({'type': 'Done', if (reply is Map) ...reply}));
    });
  }
  return 'registered';
}()
