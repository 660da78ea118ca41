// A list that grows upwards, and a feed of posts.
import 'package:flutter/material.dart';

import '../../harness.dart';

Widget chat() {
  final messages = [('Ada', 'Are we still on for lunch?'), ('Me', 'Yes, at noon'), ('Ada', 'See you there')],
      draft = TextEditingController();
  return page(
    title: 'Ada Lovelace',
    (context, set) => Column(
      children: [
        Expanded(
          child: SelectionArea(
            child: ListView.builder(
              reverse: true,
              itemCount: messages.length,
              itemBuilder: (_, n) {
                final (who, text) = messages[messages.length - 1 - n];
                return Align(
                  alignment: who == 'Me' ? Alignment.centerRight : Alignment.centerLeft,
                  child: Container(
                    margin: const EdgeInsets.all(4),
                    decoration: const BoxDecoration(color: Colors.black12),
                    child: Column(
                      children: [
                        Text(text),
                        const Text('12:01', style: TextStyle(fontSize: 10)),
                      ],
                    ),
                  ),
                );
              },
            ),
          ),
        ),
        Row(
          children: [
            IconButton(icon: const Icon(Icons.attach_file), onPressed: () => note('attach')),
            Expanded(
              child: TextField(
                controller: draft,
                decoration: const InputDecoration.collapsed(hintText: 'Message'),
              ),
            ),
            GestureDetector(
              onTap: () => set(() {
                note('sent ${draft.text}');
                messages.add(('Me', draft.text));
                draft.clear();
              }),
              child: const CircleAvatar(child: Icon(Icons.send_rounded)),
            ),
          ],
        ),
      ],
    ),
  );
}

Widget feed() {
  final posts = {
    'Grace Hopper': 'Found a moth today',
    'Alan Turing': 'Can machines think?',
    'Edsger Dijkstra': 'Shortest way home',
  };
  return page(
    title: 'Feed',
    (context, set) => ListView.separated(
      itemCount: posts.length,
      separatorBuilder: (_, n) => const Divider(),
      itemBuilder: (_, n) {
        final who = posts.keys.elementAt(n);
        return Column(
          crossAxisAlignment: CrossAxisAlignment.start,
          children: [
            ListTile(
              leading: CircleAvatar(child: Text(who[0])),
              title: Text(who),
              subtitle: Text('${n + 1} h ago'),
              trailing: MenuAnchor(
                menuChildren: [
                  MenuItemButton(
                    onPressed: () => set(() => note('hide $who ${posts.remove(who) != null}')),
                    child: const Text('Hide'),
                  ),
                ],
                builder: (_, menu, child) => IconButton(icon: const Icon(Icons.more_horiz), onPressed: menu.open),
              ),
            ),
            Text(posts[who]!),
            Row(
              children: [
                TextButton.icon(
                  icon: const Icon(Icons.thumb_up_outlined),
                  label: Text('${n * 7}'),
                  onPressed: () => note('like $who'),
                ),
                IconButton(icon: const Icon(Icons.share), onPressed: () => note('share $who')),
                TextButton(onPressed: () => note('reply $who'), child: const Text('Reply')),
              ],
            ),
          ],
        );
      },
    ),
  );
}
