// Text that is there and cannot be seen, and rows that are out of sight and not gone.
import 'dart:async';

import 'package:flutter/material.dart';

import '../harness.dart';

const _people = ['Ada', 'Bob', 'Cy'];
const _secret = Text('Shipped');

Widget _row(String name, String action, VoidCallback then) => ListTile(
  title: Text(name),
  trailing: TextButton(
    onPressed: () {
      note('$action $name');
      then();
    },
    child: Text(action),
  ),
);

Future<void> _ask(BuildContext context, String title, List<String> answers) => showDialog<void>(
  context: context,
  builder: (context) => AlertDialog(
    title: Text(title),
    actions: [for (final each in answers) button(each, () => Navigator.pop(context))],
  ),
);

Widget _afterGo(Widget shown) {
  var gone = false;
  return page(
    (context, set) => Column(
      crossAxisAlignment: CrossAxisAlignment.start,
      children: [button('Go', () => set(() => gone = true)), if (gone) shown],
    ),
  );
}

final Screens screens = {
  'row_is_removed': () {
    final people = [..._people];
    return page(
      (context, set) =>
          ListView(children: [for (final p in people) _row(p, 'Remove', () => set(() => people.remove(p)))]),
    );
  },
  'row_under_a_dialog': () => page(
    (context, set) => ListView(
      children: [
        for (final p in _people) _row(p, 'Delete', () => _ask(context, 'Are you sure?', ['Cancel', 'Yes'])),
      ],
    ),
  ),
  'row_under_a_second_dialog': () => page(
    (context, set) => ListView(
      children: [
        for (final p in _people)
          _row(p, 'Delete', () async {
            await _ask(context, 'Are you sure?', ['Cancel', 'Delete']);
            if (context.mounted) await _ask(context, 'Server busy, try later', ['OK']);
          }),
      ],
    ),
  ),
  'row_behind_loading': () {
    var loading = false;
    return page((context, set) {
      void reload() {
        set(() => loading = true);
        Timer(const Duration(milliseconds: 1200), () => context.mounted ? set(() => loading = false) : null);
      }

      return loading
          ? const Text('Loading...')
          : ListView(children: [for (final p in _people) _row(p, 'Remove', reload)]);
    });
  },
  'row_under_a_barrier': () {
    var busy = false;
    return page((context, set) {
      void work() {
        set(() => busy = true);
        Timer(const Duration(seconds: 5), () => context.mounted ? set(() => busy = false) : null);
      }

      return Stack(
        children: [
          ListView(children: [_row('Bob', 'Remove', work)]),
          if (busy) ...const [
            ModalBarrier(color: Colors.black26, dismissible: false),
            Center(child: CircularProgressIndicator()),
          ],
        ],
      );
    });
  },
  'row_moves_to_the_end': () {
    final tasks = [for (var n = 1; n <= 40; n++) 'Task $n'];
    return page(
      (context, set) => ListView(
        children: [
          for (final t in tasks)
            _row(
              t,
              'Remove',
              () => set(
                () => tasks
                  ..remove(t)
                  ..add(t),
              ),
            ),
        ],
      ),
    );
  },
  'text_in_plain_sight': () => _afterGo(const ClipRect(child: _secret)),
  'text_moved_out_of_a_clip': () => _afterGo(
    ClipRect(
      child: SizedBox(
        width: 200,
        height: 40,
        child: Transform.translate(offset: const Offset(0, 80), child: _secret),
      ),
    ),
  ),
  'text_past_a_height_factor': () => _afterGo(
    const ClipRect(
      child: Align(
        alignment: Alignment.topLeft,
        heightFactor: 0.3,
        child: Column(children: [SizedBox(width: 100, height: 80), _secret]),
      ),
    ),
  ),
  'text_outside_a_stack': () => _afterGo(
    const SizedBox(
      width: 200,
      height: 40,
      child: Stack(children: [Positioned(top: 60, child: _secret)]),
    ),
  ),
  'text_in_no_height': () => _afterGo(
    Container(
      height: 0,
      clipBehavior: Clip.hardEdge,
      decoration: const BoxDecoration(),
      child: const OverflowBox(maxHeight: 40, alignment: Alignment.topLeft, child: _secret),
    ),
  ),
  'text_clear': () => _afterGo(const Text('Shipped', style: TextStyle(color: Colors.transparent))),
  'text_clear_span': () => _afterGo(
    const Text.rich(
      TextSpan(
        text: 'Order ',
        children: [
          TextSpan(
            text: 'Shipped',
            style: TextStyle(color: Colors.transparent),
          ),
        ],
      ),
    ),
  ),
  'text_past_an_ellipsis': () => _afterGo(
    const SizedBox(width: 120, child: Text('Order 5198 of last week was Shipped', overflow: TextOverflow.ellipsis)),
  ),
  'text_past_its_last_line': () => _afterGo(
    const SizedBox(width: 120, child: Text('Order 5198 of last week was at long last Shipped', maxLines: 2)),
  ),
  'text_past_its_box': () =>
      _afterGo(const SizedBox(width: 120, child: Text('Order 5198 of last week was Shipped', softWrap: false))),
  'text_past_an_ellipsis_in_a_tile': () => _afterGo(
    SizedBox(
      width: 160,
      child: ListTile(
        title: const Text('Order 5198 of last week was Shipped', overflow: TextOverflow.ellipsis),
        onTap: () {},
      ),
    ),
  ),
  'text_faded_out': () => _afterGo(
    const AnimatedCrossFade(
      firstChild: Text('Waiting'),
      secondChild: _secret,
      crossFadeState: CrossFadeState.showFirst,
      duration: Duration(milliseconds: 100),
    ),
  ),
  'text_scaled_to_nothing': () => _afterGo(Transform.scale(scale: 0, child: _secret)),
  'text_of_no_size': () => _afterGo(const Text('Shipped', style: TextStyle(fontSize: 0))),
  'unpainted_spinner': () => page(
    (context, set) => Column(
      children: [
        button('Go'),
        const Opacity(opacity: 0, child: CircularProgressIndicator()),
      ],
    ),
  ),
  'spinner': () => page((context, set) => Column(children: [button('Go'), const CircularProgressIndicator()])),
};
