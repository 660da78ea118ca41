// Sets the date or time picker that is open, as choosing in it does. `confirm` is the label of the button that accepts it.

actions['pick'] = (p) async {
  const names = {'CalendarDatePicker', 'InputDatePickerFormField', '_TimePicker', 'CupertinoDatePicker'};
  bool isOnTop(Element e) => (upFrom(e).where((each) => nameOf(each.widget) == '_ModalScopeStatus').firstOrNull?.widget as dynamic)?.isCurrent == true;
  final picker = downFrom(binding.rootElement!, names).where(isOnTop).lastOrNull;
  if (picker == null) return {'refused': "opened none of Flutter's date or time pickers"};
  final dynamic w = picker.widget;
  final name = nameOf(w), wanted = DateTime.parse(p['date'] ?? '2000-01-01 ${p['time']}');
  if ((name == '_TimePicker') != (p['time'] != null)) return {'refused': 'opened a picker of another kind'};
  if (name == '_TimePicker') {
    if (!'${w.entryMode}'.contains('dial')) return {'refused': 'opened a picker with fields to type into'};
    w.onTimeChanged(w.time.replacing(hour: wanted.hour, minute: wanted.minute));
  } else if (name == 'CupertinoDatePicker') {
    if (!'${w.mode}'.endsWith('.date')) return {'refused': 'opened a picker of another kind'};
    final DateTime? first = w.minimumDate, last = w.maximumDate;
    final inYears = wanted.year >= w.minimumYear && wanted.year <= (w.maximumYear ?? wanted.year);
    if (!inYears || first?.isBefore(wanted.add(const Duration(days: 1))) == false || last?.isBefore(wanted) == true) {
      return {'refused': 'does not offer that date'};
    }
    final dynamic wheels = stateOf(picker);
    wheels.yearController.jumpToItem(wanted.year);
    wheels.monthController.jumpToItem(wanted.month - 1);
    wheels.dayController.jumpToItem(wanted.day - 1);
    return null;
  } else if (wanted.isBefore(w.firstDate as DateTime) || wanted.isAfter(w.lastDate as DateTime) || w.selectableDayPredicate?.call(wanted) == false) {
    return {'refused': 'does not offer that date'};
  }
  final above = upFrom(picker);
  final dynamic scope = above.firstWhere((e) => nameOf(e.widget) == '_LocalizationsScope').widget;
  final dynamic words = (scope.typeToResources as Map).entries.firstWhere((each) => '${each.key}' == 'MaterialLocalizations').value;
  if (name == 'CalendarDatePicker') w.onDateChanged(wanted);
  if (name == 'InputDatePickerFormField') edit(stateOf(downFrom(picker, {'EditableText'}).first), words.formatCompactDate(wanted) as String);
  await frame();
  final dynamic dialog = above.where((e) => const {'DatePickerDialog', 'TimePickerDialog'}.contains(nameOf(e.widget))).firstOrNull?.widget;
  return {'confirm': dialog == null ? null : dialog.confirmText ?? words.okButtonLabel};
};
