// Flutter's own dialogs, sheets and pickers, each opened by the button "Open".
import 'package:flutter/cupertino.dart';
import 'package:flutter/material.dart';

import '../harness.dart';

Widget _opening(Future<Object?> Function(BuildContext context) show) => page(
  (context, set) =>
      TextButton(onPressed: () async => noteLater()('got ${await show(context)}'), child: const Text('Open')),
);

class _Question extends Dialog {
  _Question(BuildContext context)
    : super(
        child: Column(
          mainAxisSize: MainAxisSize.min,
          children: [const Text('Leave?'), button('Stay', () => Navigator.pop(context))],
        ),
      );
}

final Screens screens = {
  'dialog_subclass': () => _opening((context) => showDialog(context: context, builder: _Question.new)),
  'simple_dialog': () => _opening(
    (context) => showDialog(
      context: context,
      builder: (context) => SimpleDialog(
        title: const Text('Account'),
        children: [
          for (final name in ['Ada', 'Bob'])
            SimpleDialogOption(onPressed: () => Navigator.pop(context, name), child: Text(name)),
        ],
      ),
    ),
  ),
  'dialog_with_a_field': () => _opening((context) {
    var name = '';
    return showDialog(
      context: context,
      builder: (context) => AlertDialog(
        title: const Text('New folder'),
        content: TextField(onChanged: (text) => name = text),
        actions: [TextButton(onPressed: () => Navigator.pop(context, name), child: const Text('Create'))],
      ),
    );
  }),
  'sheet_that_grows': () => _opening(
    (context) => showModalBottomSheet(
      context: context,
      isScrollControlled: true,
      builder: (context) => DraggableScrollableSheet(
        expand: false,
        builder: (context, scroll) => ListView.builder(
          controller: scroll,
          itemCount: 30,
          itemBuilder: (context, n) => ListTile(title: Text('Street $n'), onTap: () => Navigator.pop(context, n)),
        ),
      ),
    ),
  ),
  'calendar': () => _opening(
    (context) => showDatePicker(
      context: context,
      firstDate: DateTime(2020),
      lastDate: DateTime(2030),
      initialDate: DateTime(2024, 3, 4),
    ),
  ),
  'action_sheet': () => _opening(
    (context) => showCupertinoModalPopup(
      context: context,
      builder: (context) => CupertinoActionSheet(
        title: const Text('Photo'),
        actions: [
          for (final name in ['Camera', 'Library'])
            CupertinoActionSheetAction(onPressed: () => Navigator.pop(context, name), child: Text(name)),
        ],
      ),
    ),
  ),
  'search_view': () => page(
    (context, set) => SearchAnchor.bar(
      barHintText: 'Find a colour',
      suggestionsBuilder: (context, search) => [
        for (final name in ['Red', 'Green'].where((each) => each.contains(search.text)))
          ListTile(title: Text(name), onTap: () => note(name)),
      ],
    ),
  ),
  'drawer_and_tabs': () => app(
    (context, set) => DefaultTabController(
      length: 2,
      child: Scaffold(
        drawer: NavigationDrawer(
          onDestinationSelected: (n) => note('drawer $n'),
          children: const [
            UserAccountsDrawerHeader(accountName: Text('Ada'), accountEmail: Text('ada@example.com')),
            NavigationDrawerDestination(icon: Icon(Icons.inbox), label: Text('Inbox')),
            NavigationDrawerDestination(icon: Icon(Icons.delete), label: Text('Trash')),
          ],
        ),
        body: NestedScrollView(
          headerSliverBuilder: (context, _) => const [
            SliverAppBar(
              pinned: true,
              expandedHeight: 200,
              flexibleSpace: FlexibleSpaceBar(title: Text('Mail')),
              bottom: TabBar(
                tabs: [
                  Tab(icon: Icon(Icons.inbox)),
                  Tab(icon: Icon(Icons.star)),
                ],
              ),
            ),
          ],
          body: TabBarView(
            children: [
              for (final name in ['First', 'Second']) ListView(children: [ListTile(title: Text('$name mail'))]),
            ],
          ),
        ),
      ),
    ),
  ),
};
