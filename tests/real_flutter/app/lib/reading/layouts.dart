// Ways to lay out rows and forms that are common in apps.
import 'package:flutter/material.dart';

import '../harness.dart';

const _people = ['Ada', 'Bob', 'Cy'];
const _bold = TextStyle(fontWeight: FontWeight.bold);

Widget _still(Widget body) => page((context, set) => body);
Widget _act(String label, String name) => TextButton(onPressed: () => note('$label $name'), child: Text(label));
Widget _field(String name) => TextField(onChanged: (text) => note('$name $text'));

/// A control that holds its own value.
Widget _holding<T>(T value, String name, Widget Function(T value, ValueChanged<T?> change) build) =>
    StatefulBuilder(builder: (context, set) => build(value, (to) => set(() => note('$name ${value = to as T}'))));
Widget _box(String name) => _holding(false, name, (on, change) => Checkbox(value: on, onChanged: change));
Widget _switch(String name) => _holding(false, name, (on, change) => Switch(value: on, onChanged: change));
Widget _slider(String name) => _holding(0.0, name, (at, change) => Slider(value: at, divisions: 1, onChanged: change));

class _Tile extends CheckboxListTile {
  _Tile(String name, bool on, ValueChanged<bool?> change) : super(title: Text(name), value: on, onChanged: change);
}

final Screens screens = {
  'groups_of_tiles': () => _still(
    ListView(
      children: [
        for (final team in ['Admins', 'Guests'])
          Card(
            child: Column(
              children: [
                ListTile(title: Text(team, style: _bold)),
                for (final name in team == 'Admins' ? ['Ada'] : ['Bob', 'Cy'])
                  ListTile(title: Text(name), trailing: _act('Remove', name)),
              ],
            ),
          ),
      ],
    ),
  ),
  'dated_builder': () {
    const entries = ['Today', 'Ada', 'Bob', 'Yesterday', 'Cy'];
    return _still(
      ListView.builder(
        itemCount: entries.length,
        itemBuilder: (_, n) => _people.contains(entries[n])
            ? Row(
                children: [
                  Expanded(child: Text(entries[n])),
                  _act('Call', entries[n]),
                ],
              )
            : Text(entries[n], style: _bold),
      ),
    );
  },
  'mixed_builder': () => _still(
    ListView.builder(
      itemCount: 4,
      itemBuilder: (_, n) => n == 3
          ? ListTile(title: const Text('Dee'), subtitle: const Text('Invited'), trailing: _act('Call', 'Dee'))
          : Column(children: [Text(_people[n]), const Text('Member'), _act('Call', _people[n])]),
    ),
  ),
  'cards_with_details': () => _still(
    ListView(
      children: [
        for (final (n, name) in _people.indexed)
          Card(
            child: Column(
              children: [
                Row(
                  children: [
                    Text('Order ${5198 + n}', style: _bold),
                    const Spacer(),
                    const Chip(label: Text('Open')),
                  ],
                ),
                Row(children: [const Text('Buyer'), const Spacer(), Text(name)]),
                Row(children: [const Text('Items'), const Spacer(), Text('${n + 2}')]),
                Row(children: [_act('Track', name), _act('Cancel', name)]),
              ],
            ),
          ),
      ],
    ),
  ),
  'tappable_cards': () => _still(
    GridView.count(
      crossAxisCount: 2,
      children: [
        for (final name in _people)
          InkWell(
            onTap: () => note('open $name'),
            child: GridTile(
              footer: GridTileBar(
                title: Text(name),
                trailing: IconButton(icon: const Icon(Icons.star_border), onPressed: () => note('star $name')),
              ),
              child: const Placeholder(),
            ),
          ),
      ],
    ),
  ),
  'quantities': () => _still(
    Column(
      children: [
        for (final name in ['Milk', 'Eggs'])
          Row(
            children: [
              Expanded(child: Text(name)),
              SizedBox(width: 60, child: _field(name)),
              _act('Remove', name),
            ],
          ),
      ],
    ),
  ),
  'two_addresses': () => _still(
    ListView(
      children: [
        for (final kind in ['Billing', 'Shipping'])
          Card(
            child: Column(
              children: [
                Text(kind, style: _bold),
                for (final name in ['Street', 'City'])
                  TextField(
                    decoration: InputDecoration(labelText: name),
                    onChanged: (text) => note('$kind $name $text'),
                  ),
              ],
            ),
          ),
      ],
    ),
  ),
  'column_of_captions': () => _still(
    Row(
      children: [
        Column(
          children: [for (final name in _people) SizedBox(height: 48, child: Center(child: Text(name)))],
        ),
        Column(children: _people.map(_box).toList()),
        Expanded(child: Column(children: _people.map(_field).toList())),
      ],
    ),
  ),
  'captions_placed': () => _still(
    Stack(
      children: [
        for (final (n, name) in _people.indexed) Positioned(top: 50.0 * n + 14, child: Text(name)),
        for (final (n, name) in _people.indexed) Positioned(top: 50.0 * n, left: 60, child: _box(name)),
      ],
    ),
  ),
  'captions_right_to_left': () => _still(
    Directionality(
      textDirection: TextDirection.rtl,
      child: Row(
        children: [
          for (final name in _people) ...[Text(name), _box(name)],
        ],
      ),
    ),
  ),
  'captions_wrapped': () => _still(
    SizedBox(
      width: 130,
      child: Wrap(
        children: [
          for (final name in [..._people, 'Dee']) ...[_box(name), Text(name)],
        ],
      ),
    ),
  ),
  'switch_with_its_state': () => _still(
    Column(
      children: [
        for (final name in ['Wi-Fi', 'Bluetooth']) Row(children: [Text(name), _switch(name), const Text('Off')]),
      ],
    ),
  ),
  'sliders_over_their_names': () => _still(
    Column(
      children: [
        const Text('Equalizer', style: _bold),
        for (final name in ['Bass', 'Treble']) ...[_slider(name), Text(name)],
      ],
    ),
  ),
  'sliders_under_name_and_value': () => _still(
    Column(
      children: [
        for (final name in ['Distance', 'Age']) ...[Text(name), const Text('Up to 5'), _slider(name)],
      ],
    ),
  ),
  'fields_under_name_and_help': () => _still(
    Column(
      crossAxisAlignment: CrossAxisAlignment.start,
      children: [
        for (final name in ['Name', 'City']) ...[
          Text(name, style: _bold),
          const Text('As on your passport', style: TextStyle(fontSize: 12)),
          _field(name),
        ],
      ],
    ),
  ),
  'tile_subclass': () => _still(
    Column(children: [for (final name in _people) _holding(false, name, (on, change) => _Tile(name, on, change))]),
  ),
  'hidden_things': () => _still(
    Column(
      children: [
        Opacity(opacity: 0, child: _act('Ghost', '')),
        Opacity(opacity: 0, child: _field('ghost')),
        Visibility.maintain(visible: false, child: _field('ghost')),
        IndexedStack(children: [const Text('Front'), _act('Back', '')]),
        const FittedBox(child: Text('A long line that is shrunk to fit the width of the window, however long it gets')),
        const Card(clipBehavior: Clip.antiAlias, child: Text('On a card')),
        const Text.rich(
          TextSpan(
            children: [
              TextSpan(text: 'Press '),
              WidgetSpan(child: Icon(Icons.add)),
              TextSpan(text: ' to begin'),
            ],
          ),
        ),
      ],
    ),
  ),
  'pin_behind_a_handler': () {
    final code = TextEditingController(), focus = FocusNode();
    return page(
      (context, set) => Column(
        children: [
          const Text('Code'),
          GestureDetector(
            behavior: HitTestBehavior.translucent,
            onTap: focus.requestFocus,
            child: IgnorePointer(
              child: Stack(
                children: [
                  EditableText(
                    controller: code,
                    focusNode: focus,
                    style: const TextStyle(color: Colors.transparent, fontSize: 1),
                    cursorColor: Colors.transparent,
                    backgroundCursorColor: Colors.transparent,
                    onChanged: (text) => set(() => note('code $text')),
                  ),
                  Row(
                    children: [
                      for (final digit in code.text.padRight(4, '-').split(''))
                        SizedBox(width: 56, height: 56, child: Text(digit)),
                    ],
                  ),
                ],
              ),
            ),
          ),
        ],
      ),
    );
  },
  'pin_of_no_size': () {
    final code = TextEditingController(), focus = FocusNode();
    return page(
      (context, set) => Column(
        children: [
          const Text('Code'),
          SizedBox(
            width: 0,
            height: 0,
            child: TextField(controller: code, focusNode: focus, onChanged: (text) => set(() => note('code $text'))),
          ),
          GestureDetector(
            behavior: HitTestBehavior.opaque,
            onTap: focus.requestFocus,
            child: Row(
              children: [
                for (final digit in code.text.padRight(4).split(''))
                  SizedBox(width: 56, height: 56, child: Text(digit)),
              ],
            ),
          ),
        ],
      ),
    );
  },
};
