// Settings in sections, some of which have controls of the same name.
import 'package:flutter/material.dart';

import '../../harness.dart';

Widget settings() {
  final state = <String, Object>{'theme': 'Light', 'align': 0, 'size': 14.0};
  return page(title: 'Settings', (context, set) {
    void put(String name, Object? value) => set(() => note('$name ${state[name] = value!}'));
    Widget heading(String text) => Padding(
      padding: const EdgeInsets.all(8),
      child: Text(text, style: Theme.of(context).textTheme.titleLarge),
    );
    Widget toggle(String section, String name) => SwitchListTile(
      title: Text(name),
      dense: true,
      value: state['$section $name'] == true,
      onChanged: (on) => put('$section $name', on),
    );
    return ListView(
      children: [
        for (final section in ['Email', 'Push']) ...[
          heading(section),
          toggle(section, 'Comments'),
          toggle(section, 'Mentions'),
        ],
        heading('Display'),
        ListTile(
          title: const Text('Theme'),
          trailing: SegmentedButton<String>(
            segments: [
              for (final each in ['Light', 'Dark']) ButtonSegment(value: each, label: Text(each)),
            ],
            selected: {state['theme']! as String},
            onSelectionChanged: (chosen) => put('theme', chosen.single),
          ),
        ),
        Row(
          children: [
            const Expanded(child: Text('Alignment')),
            ToggleButtons(
              isSelected: [for (var n = 0; n < 2; n++) state['align'] == n],
              onPressed: (n) => put('align', n),
              children: const [Icon(Icons.format_align_left), Icon(Icons.format_align_right)],
            ),
          ],
        ),
        const Text('Text size'),
        Row(
          children: [
            const Text('Small'),
            Expanded(
              child: Slider(
                min: 10,
                max: 30,
                divisions: 20,
                value: state['size']! as double,
                onChanged: (to) => set(() => state['size'] = to),
                onChangeEnd: (to) => note('size ${to.round()}'),
              ),
            ),
            const Text('Large'),
          ],
        ),
        ListTile(
          title: const Text('Data saver'),
          subtitle: const Text('Loads smaller pictures\nwhen you are not on Wi-Fi'),
          isThreeLine: true,
          trailing: Switch.adaptive(value: state['saver'] == true, onChanged: (on) => put('saver', on)),
        ),
        ListTile(
          title: const Text('Language'),
          trailing: PopupMenuButton<String>(
            onSelected: (to) => put('language', to),
            itemBuilder: (_) => [
              for (final each in ['English', 'Deutsch'])
                CheckedPopupMenuItem(value: each, checked: state['language'] == each, child: Text(each)),
            ],
          ),
        ),
        DropdownMenu<String>(
          label: const Text('Region'),
          onSelected: (to) => put('region', to),
          dropdownMenuEntries: [
            for (final each in ['Europe', 'Asia']) DropdownMenuEntry(value: each, label: each),
          ],
        ),
        ExpansionTile(title: const Text('Advanced'), children: [toggle('Advanced', 'Send reports')]),
      ],
    );
  });
}
