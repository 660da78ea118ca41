// Cupertino's tabs, lists and forms.
import 'package:flutter/cupertino.dart';

import '../../harness.dart';

Widget contacts({int tab = 0}) {
  final state = <String, Object>{'show': 'All', 'query': ''};
  Widget list(BuildContext context, StateSetter set) => CupertinoPageScaffold(
    child: CustomScrollView(
      slivers: [
        CupertinoSliverNavigationBar(
          largeTitle: const Text('Contacts'),
          trailing: CupertinoButton(
            padding: EdgeInsets.zero,
            onPressed: () => note('add'),
            child: const Icon(CupertinoIcons.add),
          ),
        ),
        SliverList.list(
          children: [
            CupertinoSearchTextField(onChanged: (text) => set(() => state['query'] = text)),
            CupertinoSlidingSegmentedControl<String>(
              groupValue: state['show']! as String,
              children: {
                for (final each in ['All', 'Missed']) each: Text(each),
              },
              onValueChanged: (to) => set(() => note('show ${state['show'] = to!}')),
            ),
            CupertinoListSection.insetGrouped(
              header: const Text('Friends'),
              children: [
                for (final name in ['Ada', 'Bob', 'Cy'].where((each) => each.contains(state['query']! as String)))
                  CupertinoListTile(
                    title: Text(name),
                    additionalInfo: const Text('mobile'),
                    onTap: () => note('call $name'),
                    trailing: CupertinoButton(
                      padding: EdgeInsets.zero,
                      onPressed: () => note('info $name'),
                      child: const Icon(CupertinoIcons.info_circle),
                    ),
                  ),
              ],
            ),
          ],
        ),
      ],
    ),
  );
  Widget card(BuildContext context, StateSetter set) {
    void put(String name, Object? value) => set(() => note('$name ${state[name] = value!}'));
    return CupertinoPageScaffold(
      navigationBar: const CupertinoNavigationBar(middle: Text('My card')),
      child: ListView(
        children: [
          for (final section in ['Home', 'Work'])
            CupertinoFormSection.insetGrouped(
              header: Text(section.toUpperCase()),
              children: [
                for (final name in ['Phone', 'City'])
                  CupertinoTextFormFieldRow(
                    prefix: Text(name),
                    placeholder: 'Required',
                    onChanged: (text) => note('$section $name $text'),
                  ),
              ],
            ),
          CupertinoListSection(
            children: [
              CupertinoListTile(
                title: const Text('Share my name'),
                trailing: CupertinoSwitch(value: state['share'] == true, onChanged: (on) => put('share', on)),
              ),
              CupertinoListTile(
                title: const Text('Favourite'),
                leading: CupertinoCheckbox(value: state['star'] == true, onChanged: (on) => put('star', on)),
              ),
              CupertinoListTile(
                title: const Text('Ringtone'),
                additionalInfo: const Text('Chimes'),
                trailing: const CupertinoListTileChevron(),
                onTap: () => note('ringtone'),
              ),
            ],
          ),
        ],
      ),
    );
  }

  return CupertinoApp(
    debugShowCheckedModeBanner: false,
    home: CupertinoTabScaffold(
      tabBar: CupertinoTabBar(
        currentIndex: tab,
        items: const [
          BottomNavigationBarItem(icon: Icon(CupertinoIcons.person_2), label: 'People'),
          BottomNavigationBarItem(icon: Icon(CupertinoIcons.person_crop_circle), label: 'Me'),
        ],
      ),
      tabBuilder: (_, n) => CupertinoTabView(builder: (_) => StatefulBuilder(builder: n == 0 ? list : card)),
    ),
  );
}
