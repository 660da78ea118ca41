// Controls with no name of their own, and the texts around them.
import 'package:flutter/material.dart';

import '../harness.dart';

const _days = ['Mon', 'Tue', 'Wed'];
const _alerts = ['Email alerts', 'SMS alerts', 'Push alerts'];

typedef _Toggle = Widget Function(String name);

Widget _toggles(Widget Function(_Toggle box, _Toggle toggle) body) {
  final on = <String>{};
  return page((context, set) {
    void change(String name, bool value) {
      note('$name $value');
      set(() => value ? on.add(name) : on.remove(name));
    }

    return body(
      (name) => Checkbox(value: on.contains(name), onChanged: (value) => change(name, value!)),
      (name) => Switch(value: on.contains(name), onChanged: (value) => change(name, value)),
    );
  });
}

Widget _field(String name) => TextField(onChanged: (text) => note('$name $text'));

Widget _answers({required bool textFirst}) {
  String? chosen;
  return page((context, set) {
    List<Widget> pair(String name) => [Text(name), Radio<String>(value: name)];
    return RadioGroup<String>(
      groupValue: chosen,
      onChanged: (value) {
        note('chose $value');
        set(() => chosen = value);
      },
      child: Row(
        children: [
          for (final name in ['Yes', 'No', 'Maybe']) ...(textFirst ? pair(name) : pair(name).reversed),
        ],
      ),
    );
  });
}

final Screens screens = {
  'captions_before': () => _toggles(
    (box, _) => Row(
      children: [
        for (final d in _days) ...[Text(d), box(d)],
      ],
    ),
  ),
  'captions_after': () => _toggles(
    (box, _) => Row(
      children: [
        for (final d in _days) ...[box(d), Text(d)],
      ],
    ),
  ),
  'captions_after_a_heading': () => _toggles(
    (box, _) => Row(
      children: [
        const Text('Days:'),
        for (final d in _days) ...[box(d), Text(d)],
      ],
    ),
  ),
  'captions_on_either_side': () => _toggles(
    (box, _) => Row(
      children: [
        for (final d in _days) ...[Text(d), box(d)],
        const Text('only'),
      ],
    ),
  ),
  'captions_in_a_matrix': () => _toggles(
    (box, _) => Table(
      children: [
        const TableRow(
          children: [
            Text(''),
            Center(child: Text('Push')),
            Center(child: Text('SMS')),
          ],
        ),
        for (final topic in ['Orders', 'Offers'])
          TableRow(children: [Text(topic), box('$topic Push'), box('$topic SMS')]),
      ],
    ),
  ),
  'field_with_a_unit': () => page(
    (context, set) => Column(
      children: [
        for (final (name, unit) in [('Weight', 'kg'), ('Height', 'cm')]) ...[
          Text(name),
          Row(
            children: [
              Expanded(child: _field(name)),
              Text(unit),
            ],
          ),
        ],
      ],
    ),
  ),
  'captions_before_under_a_heading': () => _toggles(
    (box, _) => Column(
      children: [
        const Text('Days'),
        Wrap(
          children: [
            for (final d in _days) ...[Text(d), box(d)],
          ],
        ),
      ],
    ),
  ),
  'captions_below': () => _toggles(
    (_, toggle) => Column(
      children: [
        for (final name in _alerts) Column(children: [toggle(name), Text(name)]),
      ],
    ),
  ),
  'captions_below_in_a_row': () => _toggles(
    (_, toggle) => Row(
      children: [
        for (final name in _alerts) Column(children: [toggle(name), Text(name)]),
      ],
    ),
  ),
  'captions_below_flat': () => _toggles(
    (_, toggle) => Column(
      children: [
        for (final name in _alerts) ...[toggle(name), Text(name)],
      ],
    ),
  ),
  'captions_in_a_table': () => _toggles(
    (box, _) => Table(
      children: [
        TableRow(children: [for (final d in _days) Center(child: Text(d))]),
        TableRow(children: [for (final d in _days) box(d)]),
      ],
    ),
  ),
  'caption_with_a_full_stop': () => _toggles((box, _) => Row(children: [box('remember'), const Text('Remember me.')])),
  'rows_of_fields': () => page(
    (context, set) => Column(
      children: [
        for (final task in ['Bug spray', 'Straw hat', 'Paper towels'])
          Row(
            children: [
              Expanded(child: TextFormField(initialValue: task)),
              IconButton(tooltip: 'Pin', icon: const Icon(Icons.push_pin), onPressed: () => note('pin $task')),
            ],
          ),
      ],
    ),
  ),
  'radios_before': () => _answers(textFirst: true),
  'radios_after': () => _answers(textFirst: false),
  'min_and_max': () => page(
    (context, set) => Row(
      children: [
        for (final name in ['Min', 'Max']) ...[Text(name), Expanded(child: _field(name))],
      ],
    ),
  ),
  'fields_with_help': () => page(
    (context, set) => ListView(
      children: [
        const Text('Your details'),
        for (final name in ['Name', 'City']) ...[Text(name), _field(name), const Text('As on your passport')],
      ],
    ),
  ),
  'slider_under_its_value': () {
    var value = 0.0;
    return page(
      (context, set) => Column(
        crossAxisAlignment: CrossAxisAlignment.start,
        children: [
          const Row(children: [Text('Estimated value')]),
          Text('\$${value.round()}'),
          Slider(
            max: 500,
            divisions: 500,
            value: value,
            onChanged: (to) => set(() => value = to),
            onChangeEnd: (to) => note('value ${to.round()}'),
          ),
        ],
      ),
    );
  },
  'products_with_no_cards': () => page(
    (context, set) => Column(
      children: [
        for (final name in ['Kettle', 'Toaster', 'Blender'])
          Column(
            children: [
              Text(name),
              const Text('In stock'),
              TextButton(onPressed: () => note('buy $name'), child: const Text('Buy')),
            ],
          ),
      ],
    ),
  ),
  'products_in_one_column': () => page(
    (context, set) => Column(
      children: [
        const Text('Kitchen'),
        for (final name in ['Kettle', 'Toaster', 'Blender']) ...[
          Text(name),
          const Text('In stock'),
          TextButton(onPressed: () => note('buy $name'), child: const Text('Buy')),
        ],
      ],
    ),
  ),
};
