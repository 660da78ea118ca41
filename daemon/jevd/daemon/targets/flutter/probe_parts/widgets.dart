// The widgets that the probe knows by name, and how it measures any.

// Controls that are known by name. All others are known by their Semantics or their tap handler.
const roles = {
  'TextField': 'textfield', 'CupertinoTextField': 'textfield', 'EditableText': 'textfield',
  'CheckboxListTile': 'checkbox', 'SwitchListTile': 'switch', 'RadioListTile': 'radio',
  'Slider': 'slider', 'CupertinoSlider': 'slider', 'RangeSlider': 'slider', 'DropdownButton': 'dropdown',
  'TextButton': 'button', 'CupertinoButton': 'button', 'CupertinoDialogAction': 'button',
};
const zones = {
  'AppBar': 'appbar', 'CupertinoNavigationBar': 'appbar', 'CupertinoSliverNavigationBar': 'appbar',
  'Dialog': 'dialog', 'BottomSheet': 'sheet', 'CupertinoActionSheet': 'sheet', 'Drawer': 'drawer',
  '_DropdownMenu': 'menu', '_PopupMenu': 'menu', '_MenuPanel': 'menu', 'SnackBar': 'snackbar', 'MaterialBanner': 'banner',
};
const tabBars = {'TabBar', 'NavigationBar', 'BottomNavigationBar', 'NavigationRail', 'CupertinoTabBar'};
const spinners = {'CircularProgressIndicator', 'LinearProgressIndicator', 'RefreshProgressIndicator'};
// Widgets that make a row, a card or a dialog: their text is the context of the controls in them.
const groups = {'Material', 'DecoratedBox', 'ListTile', 'CupertinoListTile', 'IndexedSemantics', 'CupertinoPopupSurface'};
// Widgets that change how those in them are read.
const marks = {'ListTile', 'CircleAvatar', 'RawAutocomplete', 'CupertinoFormRow', 'DataTable', 'ExpandIcon'};
const others = {'Tooltip', 'RawChip', 'Form', 'InputDecorator', 'SelectableText', 'Dismissible', 'FlexibleSpaceBar'};
final known = {...roles.keys, ...zones.keys, ...tabBars, ...spinners, ...marks, ...others};
// A subclass of a stateless widget is told by fields that no other has together.
final traits = <String, Object? Function(dynamic)>{
  'CheckboxListTile': (w) => [w.checkboxShape, w.controlAffinity], 'SwitchListTile': (w) => [w.activeThumbImage, w.controlAffinity],
  'ListTile': (w) => [w.leadingAndTrailingTextStyle, w.isThreeLine], 'Dialog': (w) => [w.insetAnimationCurve, w.insetPadding],
  'DataTable': (w) => [w.checkboxHorizontalMargin, w.rows], 'Drawer': (w) => [w.semanticLabel, w.width, w.surfaceTintColor, w.child],
  'CircleAvatar': (w) => [w.onForegroundImageError, w.maxRadius],
};
final letter = RegExp(r'\p{L}', unicode: true), glyph = RegExp(r'\p{Co}', unicode: true);
// Chinese and Japanese are cut between any two characters.
final word = RegExp(r'(?:(?![\u3040-\u9fff])[\p{L}\p{N}\p{M}.,])+|\S', unicode: true);

final names = <Type, String>{}, kinds = <Type, String>{}, ids = Expando<int>(), secrets = Expando<bool>();
var lastId = 0;
String nameOf(Object widget) => names[widget.runtimeType] ??= widget.runtimeType.toString().split('<').first;
// The name of the known widget that this one is or extends, or else its own. A subclass keeps its parent's State.
String kindOf(Element e) => kinds[e.widget.runtimeType] ??= () {
  final own = nameOf(e.widget);
  if (known.contains(own)) return own;
  if (e is StatefulElement) {
    final parent = nameOf(e.state).replaceAll(RegExp(r'^_|State$'), '');
    return known.contains(parent) ? parent : own;
  }
  for (final trait in traits.entries.where((_) => e is StatelessElement)) {
    try { trait.value(e.widget); return trait.key; } on NoSuchMethodError { continue; }
  }
  return own;
}();
int idOf(Element e) => ids[e] ??= ++lastId;
String? said(String? text) => text == null || text.trim().isEmpty ? null : text.trim();
double area(Rect r) => r.isEmpty ? 0 : r.width * r.height;
Rect place(RenderObject r, Rect local) => MatrixUtils.transformRect(r.getTransformTo(null), local);
Rect rectOf(Element e) => place(e.renderObject!, e.renderObject!.semanticBounds);
