// A rail, a carousel, figures on cards, and tasks that can be reordered.
import 'package:flutter/material.dart';

import '../../harness.dart';

Widget planner() {
  final tasks = ['Buy milk', 'Call Bob', 'Pay rent'], done = <String>{};
  return app(
    (context, set) => Scaffold(
      appBar: AppBar(title: const Row(children: [Icon(Icons.today), Text('Planner')])),
      bottomNavigationBar: BottomAppBar(
        child: Row(
          children: [IconButton(icon: const Icon(Icons.settings_outlined), onPressed: () => note('settings'))],
        ),
      ),
      body: Row(
        children: [
          NavigationRail(
            selectedIndex: 0,
            onDestinationSelected: (n) => note('rail $n'),
            destinations: const [
              NavigationRailDestination(icon: Icon(Icons.inbox), label: Text('Today')),
              NavigationRailDestination(icon: Icon(Icons.archive), label: Text('Later')),
            ],
          ),
          Expanded(
            child: Column(
              children: [
                MaterialBanner(content: const Text('You are offline'), actions: [button('Dismiss')]),
                SizedBox(
                  height: 90,
                  child: CarouselView(
                    itemExtent: 140,
                    onTap: (n) => note('project $n'),
                    children: [
                      for (final each in ['Garden', 'Kitchen', 'Garage', 'Attic']) Center(child: Text(each)),
                    ],
                  ),
                ),
                Row(
                  children: [
                    for (final (name, count) in [('Open', tasks.length - done.length), ('Finished', done.length)])
                      Card(
                        child: Column(
                          children: [
                            Text('$count', style: const TextStyle(fontSize: 28)),
                            Text(name),
                          ],
                        ),
                      ),
                  ],
                ),
                Expanded(
                  child: ReorderableListView(
                    onReorder: (from, to) {},
                    children: [
                      for (final task in tasks)
                        Card(
                          key: ValueKey(task),
                          child: ListTile(
                            onTap: () => note('open $task'),
                            leading: Checkbox(
                              value: done.contains(task),
                              onChanged: (on) => set(() => note('done $task ${done.add(task)}')),
                            ),
                            title: Text(task),
                            trailing: IconButton(
                              icon: const Icon(Icons.close),
                              onPressed: () => set(() => note('drop $task ${tasks.remove(task)}')),
                            ),
                          ),
                        ),
                    ],
                  ),
                ),
              ],
            ),
          ),
        ],
      ),
    ),
  );
}
