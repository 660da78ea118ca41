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
const marks = {'ListTile', 'CircleAvatar', 'RawAutocomplete', 'CupertinoFormRow', 'DataTable'};
final letter = RegExp(r'\p{L}', unicode: true), glyph = RegExp(r'\p{Co}', unicode: true);

final names = <Type, String>{}, ids = Expando<int>(), secrets = Expando<bool>();
var lastId = 0;
String nameOf(Object widget) => names[widget.runtimeType] ??= widget.runtimeType.toString().split('<').first;
int idOf(Element e) => ids[e] ??= ++lastId;
String? said(String? text) => text == null || text.trim().isEmpty ? null : text.trim();
double area(Rect r) => r.isEmpty ? 0 : r.width * r.height;
Rect place(RenderObject r, Rect local) => MatrixUtils.transformRect(r.getTransformTo(null), local);
Rect rectOf(Element e) => place(e.renderObject!, e.renderObject!.semanticBounds);
