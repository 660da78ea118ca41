// Controls whose names or kinds are easy to misread.
import 'package:flutter/cupertino.dart';
import 'package:flutter/material.dart';

import '../harness.dart';

class _SizeMenu extends DropdownButton<String> {
  _SizeMenu({super.value, super.onChanged})
    : super(
        items: [
          for (final size in ['Small', 'Large']) DropdownMenuItem(value: size, child: Text(size)),
        ],
      );
}

class _Bar extends AppBar {
  _Bar() : super(title: const Text('Wardrobe'));
}

class _NameField extends TextField {
  _NameField()
    : super(
        decoration: const InputDecoration(labelText: 'Name'),
        onChanged: (text) => note('name $text'),
      );
}

Widget _boxes(List<String> names, {List<Widget> above = const []}) {
  final on = <String>{};
  return page(
    (context, set) => ListView(
      children: [
        ...above,
        for (final name in names)
          CheckboxListTile(
            title: Text(name),
            value: on.contains(name),
            onChanged: (value) {
              note('$name $value');
              set(() => value! ? on.add(name) : on.remove(name));
            },
          ),
      ],
    ),
  );
}

Widget _icons(IconData delete, IconData add) => app(
  (context, set) => Scaffold(
    appBar: AppBar(title: const Text('People')),
    floatingActionButton: FloatingActionButton(onPressed: () => note('add'), child: Icon(add)),
    body: ListView(
      children: [
        for (final name in ['Ada', 'Bob'])
          ListTile(
            title: Text(name),
            trailing: IconButton(icon: Icon(delete), onPressed: () => note('delete $name')),
          ),
      ],
    ),
  ),
);

Widget _pin(Widget Function(Widget field) hide) {
  final code = TextEditingController(), focus = FocusNode();
  return page(
    (context, set) => Column(
      children: [
        const Text('Code'),
        Stack(
          children: [
            hide(
              TextField(
                controller: code,
                focusNode: focus,
                keyboardType: TextInputType.number,
                onChanged: (text) => set(() => note('code $text')),
              ),
            ),
            GestureDetector(
              onTap: focus.requestFocus,
              child: Row(
                children: [
                  for (var n = 0; n < 4; n++)
                    Expanded(
                      child: Container(
                        height: 56,
                        decoration: BoxDecoration(border: Border.all()),
                        child: Text(n < code.text.length ? code.text[n] : ''),
                      ),
                    ),
                ],
              ),
            ),
          ],
        ),
        button('Verify'),
      ],
    ),
  );
}

final Screens screens = {
  'all_button': () => page(
    (context, set) => Column(
      children: [
        Row(children: [button('All'), button('Unread')]),
        button('Archive'),
        button('Log out'),
      ],
    ),
  ),
  'all_checkbox': () => _boxes(['All', 'Ada', 'Bob']),
  'all_tab': () => page(
    (context, set) => DefaultTabController(
      length: 3,
      initialIndex: 1,
      child: TabBar(
        onTap: (n) => note('tab $n'),
        tabs: const [
          Tab(text: 'All'),
          Tab(text: 'New'),
          Tab(text: 'Popular'),
        ],
      ),
    ),
  ),
  'all_chip': () => page(
    (context, set) => Wrap(
      children: [
        for (final name in ['Open', 'All', 'Closed']) ActionChip(label: Text(name), onPressed: () => note(name)),
      ],
    ),
  ),
  'option_far_down': () => _boxes([for (var n = 30; n > 0; n--) 'Option $n'], above: const [Text('Version 2')]),
  'icons': () => _icons(Icons.delete, Icons.add),
  'styled_icons': () => _icons(Icons.delete_outline_rounded, Icons.add_circle_outline_sharp),
  'cupertino_icons': () => _icons(CupertinoIcons.trash_fill, CupertinoIcons.plus),
  'icons_of_another_font': () =>
      _icons(const IconData(0xe1b9, fontFamily: 'Brand'), const IconData(0xe047, fontFamily: 'Brand')),
  'pin': () => _pin((field) => Opacity(opacity: 0, child: field)),
  'subclasses': () {
    var size = 'Small';
    return app(
      (context, set) => Scaffold(
        appBar: _Bar(),
        body: Column(
          children: [
            _NameField(),
            Row(
              children: [
                const Text('Size'),
                _SizeMenu(value: size, onChanged: (to) => set(() => note('size ${size = to!}'))),
              ],
            ),
          ],
        ),
      ),
    );
  },
  'zero_width_space': () {
    var started = false;
    return page((context, set) => started ? button('Ne\u200bxt') : button('Start', () => set(() => started = true)));
  },
  'panels': () {
    final open = <int>{};
    return page(
      (context, set) => SingleChildScrollView(
        child: ExpansionPanelList(
          expansionCallback: (n, expanded) {
            note('panel ${n + 1} $expanded');
            set(() => expanded ? open.add(n) : open.remove(n));
          },
          children: [
            for (var n = 0; n < 3; n++)
              ExpansionPanel(
                isExpanded: open.contains(n),
                headerBuilder: (_, expanded) => ListTile(title: Text('Panel ${n + 1}')),
                body: Text('Body ${n + 1}'),
              ),
          ],
        ),
      ),
    );
  },
};
