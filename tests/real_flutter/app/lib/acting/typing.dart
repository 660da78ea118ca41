// Screens with fields that care how they are filled.
import 'package:flutter/cupertino.dart';
import 'package:flutter/material.dart';
import 'package:flutter/services.dart';

import '../harness.dart';

InputDecoration _called(String label) => InputDecoration(labelText: label);

Widget _formatted(String Function(String digits) format) => page(
  (context, set) => TextField(
    decoration: _called('Amount'),
    inputFormatters: [
      FilteringTextInputFormatter.digitsOnly,
      TextInputFormatter.withFunction((_, value) => TextEditingValue(text: format(value.text))),
    ],
    onChanged: note,
  ),
);

Widget _picked(String label, Future<Object?> Function(BuildContext context) pick) {
  final shown = TextEditingController();
  return page(
    (context, set) => TextFormField(
      controller: shown,
      readOnly: true,
      decoration: _called(label),
      onTap: () async {
        final picked = await pick(context);
        if (picked != null) note(shown.text = '$picked'.split(' ').first);
      },
    ),
  );
}

Widget _birthday(DatePickerEntryMode mode) => _picked(
  'Birthday',
  (context) => showDatePicker(context: context, firstDate: DateTime(1950), lastDate: DateTime(2099), initialEntryMode: mode),
);

final Screens screens = {
  'save_under_the_keyboard': () => app(
    (context, set) => Scaffold(
      resizeToAvoidBottomInset: false,
      appBar: AppBar(title: const Text('Profile')),
      body: Column(
        children: [
          TextField(decoration: _called('Name')),
          const Spacer(),
          TextButton(
            onPressed: () => note(View.of(context).viewInsets.bottom > 0 ? 'saved through the keyboard' : 'saved'),
            child: const Text('Save'),
          ),
        ],
      ),
    ),
  ),
  'checked_on_blur': () {
    final email = TextEditingController();
    String? error;
    return page(
      (context, set) => Column(
        children: [
          Focus(
            onFocusChange: (has) => set(() => error = has || email.text.contains('@') ? null : 'Bad address'),
            child: TextField(
              key: const ValueKey('email'),
              controller: email,
              decoration: InputDecoration(labelText: 'Email', errorText: error),
            ),
          ),
          TextField(key: const ValueKey('city'), decoration: _called('City')),
          TextButton(onPressed: () => error ?? note('saved ${email.text}'), child: const Text('Save')),
        ],
      ),
    );
  },
  'enter_actions': () => page(
    (context, set) => Column(
      children: [
        TextField(decoration: _called('First'), textInputAction: TextInputAction.next),
        Focus(
          skipTraversal: true,
          onFocusChange: (has) => has ? note('in Second') : null,
          child: TextField(decoration: _called('Second')),
        ),
        TextField(
          decoration: _called('Query'),
          textInputAction: TextInputAction.search,
          onSubmitted: (text) => note('searched $text'),
        ),
        TextField(decoration: _called('Message'), maxLines: 4, onChanged: note, onSubmitted: (_) => note('sent')),
      ],
    ),
  ),
  'thousands': () => _formatted((digits) => digits.replaceAll(RegExp(r'\B(?=(\d{3})+$)'), ',')),
  'cents': () => _formatted((digits) => (int.parse('0$digits') / 100).toStringAsFixed(2)),
  'code_boxes': () => page(
    (context, set) => Row(
      children: [
        for (var i = 0; i < 4; i++)
          Expanded(
            child: TextField(
              decoration: i == 0 ? _called('Code') : const InputDecoration(),
              inputFormatters: [LengthLimitingTextInputFormatter(1)],
              onChanged: (digit) {
                note('$i: $digit');
                if (i < 3) FocusScope.of(context).nextFocus();
              },
            ),
          ),
      ],
    ),
  ),
  'date_picker': () => _birthday(DatePickerEntryMode.calendar),
  'typed_date_picker': () => _birthday(DatePickerEntryMode.input),
  'time_picker': () =>
      _picked('Alarm', (context) => showTimePicker(context: context, initialTime: const TimeOfDay(hour: 7, minute: 0))),
  'list_picker': () => _picked(
    'Country',
    (context) => showModalBottomSheet(
      context: context,
      builder: (context) => ListView(
        children: [
          for (final name in ['France', 'Ireland']) ListTile(title: Text(name), onTap: () => Navigator.pop(context, name)),
        ],
      ),
    ),
  ),
  'date_wheels': () => _picked('Birthday', (context) {
    DateTime? date;
    return showModalBottomSheet(
      context: context,
      builder: (context) => Column(
        children: [
          TextButton(onPressed: () => Navigator.pop(context, date), child: const Text('Done')),
          Expanded(child: CupertinoDatePicker(mode: CupertinoDatePickerMode.date, onDateTimeChanged: (each) => date = each)),
        ],
      ),
    );
  }),
};
