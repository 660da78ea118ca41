// A table that sorts and selects, under chips that filter it.
import 'package:flutter/material.dart';

import '../../harness.dart';

Widget staff({required bool selectable}) {
  final people = [('Cy', 'Ops', 28), ('Ada', 'Sales', 41), ('Bob', 'Ops', 35)],
      chosen = <String>{},
      tags = ['Remote', 'Senior'];
  String? team;
  int? sortedBy;
  return page(title: 'Staff', (context, set) {
    void sort(int column, bool _) => set(() {
      note('sort ${sortedBy = column}');
      people.sort((a, b) => column == 0 ? a.$1.compareTo(b.$1) : a.$3.compareTo(b.$3));
    });
    return ListView(
      children: [
        Wrap(
          children: [
            for (final each in ['Ops', 'Sales'])
              FilterChip(
                label: Text('$each team'),
                selected: team == each,
                onSelected: (on) => set(() => note('team ${team = on ? each : null}')),
              ),
            for (final each in tags)
              InputChip(label: Text(each), onDeleted: () => set(() => note('untag $each ${tags.remove(each)}'))),
          ],
        ),
        SingleChildScrollView(
          scrollDirection: Axis.horizontal,
          child: DataTable(
            columnSpacing: 16,
            sortColumnIndex: sortedBy,
            columns: [
              DataColumn(label: const Text('Name'), onSort: sort),
              const DataColumn(label: Text('Team')),
              DataColumn(label: const Text('Age'), numeric: true, onSort: sort),
              const DataColumn(label: Text('')),
            ],
            rows: [
              for (final person in people.where((each) => team == null || each.$2 == team))
                DataRow(
                  selected: chosen.contains(person.$1),
                  onSelectChanged: selectable
                      ? (on) => set(() => note('select ${person.$1} ${chosen.add(person.$1)}'))
                      : null,
                  cells: [
                    for (final cell in [person.$1, person.$2, '${person.$3}']) DataCell(Text(cell)),
                    DataCell(
                      IconButton(icon: const Icon(Icons.edit_outlined), onPressed: () => note('edit ${person.$1}')),
                    ),
                  ],
                ),
            ],
          ),
        ),
      ],
    );
  });
}
