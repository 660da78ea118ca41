// Screens on which a drag, made only to look further, would do something.
import 'package:flutter/cupertino.dart';
import 'package:flutter/material.dart';

import '../harness.dart';

Widget tile(String name) => ListTile(title: Text(name), onTap: () => note(name));

List<Widget> tiles(String name, int count) => [for (var i = 0; i < count; i++) tile('$name $i')];

Widget _dismissible(String name, Set<String> gone, StateSetter set, {Widget? child, DismissDirection? direction}) =>
    gone.contains(name)
    ? const SizedBox()
    : Dismissible(
        key: ValueKey(name),
        direction: direction ?? DismissDirection.horizontal,
        onDismissed: (_) {
          note('dismissed $name');
          set(() => gone.add(name));
        },
        child: child ?? tile(name),
      );

Widget _with(Widget Function(Set<String> gone, StateSetter set) body) {
  final gone = <String>{};
  return page((context, set) => body(gone, set));
}

Widget _above(Widget first, String last) => ListView(children: [first, ...tiles('Line', 30), button(last)]);

final Screens screens = {
  'mail_tabs': () => _with(
    (gone, set) => DefaultTabController(
      length: 2,
      child: TabBarView(
        children: [
          ListView(children: [for (var i = 0; i < 40; i++) _dismissible('Mail $i', gone, set)]),
          tile('Invoice'),
        ],
      ),
    ),
  ),
  'refused_delete': () => _with(
    (refusals, set) => ListView(
      children: [
        tile('Ada'),
        Dismissible(
          key: ValueKey(refusals.length),
          onDismissed: (_) {
            note('refused');
            set(() => refusals.add('${refusals.length}'));
          },
          child: tile('Bob'),
        ),
      ],
    ),
  ),
  'rows_on_a_page': () => _with(
    (gone, set) => PageView(
      children: [
        Column(children: [for (var i = 0; i < 10; i++) _dismissible('Item $i', gone, set)]),
        button('Checkout'),
      ],
    ),
  ),
  'slide_to_pay': () => _with(
    (gone, set) => PageView(
      children: [
        Center(child: _dismissible('Slide to pay', gone, set)),
        button('Help'),
      ],
    ),
  ),
  'card_stack': () => _with(
    (gone, set) => _above(
      Stack(
        children: [
          for (var i = 0; i < 3; i++)
            _dismissible(
              'Card $i',
              gone,
              set,
              direction: DismissDirection.up,
              child: Container(height: 600, color: Colors.amber, child: Text('Card $i')),
            ),
        ],
      ),
      'Filters',
    ),
  ),
  'signature_pad': () => page(
    (context, set) => _above(
      GestureDetector(onVerticalDragUpdate: (_) => note('drew'), child: Container(height: 600, color: Colors.grey)),
      'Send',
    ),
  ),
  'wheel': () => page(
    (context, set) => _above(
      SizedBox(
        height: 500,
        child: CupertinoPicker(
          itemExtent: 40,
          onSelectedItemChanged: (i) => note('size $i'),
          children: [for (var i = 0; i < 30; i++) Center(child: Text('Size $i'))],
        ),
      ),
      'Order',
    ),
  ),
  'upright_slider': () => page(
    (context, set) => _above(
      SizedBox(
        height: 600,
        child: RotatedBox(quarterTurns: 1, child: Slider(value: 0.5, onChanged: (_) => note('slid'))),
      ),
      'Apply',
    ),
  ),
  'nested': () => app(
    (context, set) => Scaffold(
      body: NestedScrollView(
        headerSliverBuilder: (context, _) => [
          const SliverAppBar(title: Text('Albums'), expandedHeight: 400, pinned: true),
        ],
        body: ListView(children: tiles('Album', 80)),
      ),
    ),
  ),
  'locked_pages': () => page(
    (context, set) =>
        PageView(physics: const NeverScrollableScrollPhysics(), children: [button('Stay'), button('Secret')]),
  ),
  'form_on_a_page': () => page(
    (context, set) => PageView(
      children: const [
        TextField(decoration: InputDecoration(labelText: 'Name')),
        Text('Second page'),
        Text('Third page'),
      ],
    ),
  ),
  'chat': () => page((context, set) => ListView(reverse: true, children: tiles('Message', 80))),
  'five_hundred': () =>
      page((context, set) => ListView.builder(itemCount: 500, itemBuilder: (context, i) => tile('Item $i'))),
  'endless': () => page((context, set) => ListView.builder(itemBuilder: (context, i) => tile('Post $i'))),
  'loads_more': () {
    var count = 30, isLoading = false;
    return page(
      (context, set) => NotificationListener<ScrollNotification>(
        onNotification: (scroll) {
          if (scroll.metrics.extentAfter < 50 && !isLoading) {
            isLoading = true;
            Future<void>.delayed(const Duration(milliseconds: 300), () {
              isLoading = false;
              if (context.mounted) set(() => count += 30);
            });
          }
          return false;
        },
        child: ListView.builder(itemCount: count, itemBuilder: (context, i) => tile('Story $i')),
      ),
    );
  },
};
