// Questions with like answers, in the steps of a Stepper.
import 'package:flutter/gestures.dart';
import 'package:flutter/material.dart';

import '../../harness.dart';

Widget survey({int step = 0}) {
  final answers = <String, Object>{}, terms = TapGestureRecognizer()..onTap = () => note('terms');
  return page(title: 'Survey', (context, set) {
    void put(String name, Object? value) => set(() => note('$name ${answers[name] = value!}'));
    List<Widget> question(String text, List<String> choices) => [
      Text(text),
      RadioGroup<String>(
        groupValue: answers[text] as String?,
        onChanged: (to) => put(text, to),
        child: Row(
          children: [
            for (final each in choices) ...[Radio<String>(value: each), Text(each)],
          ],
        ),
      ),
    ];
    return Stepper(
      currentStep: step,
      onStepContinue: () => set(() => note('step ${++step}')),
      onStepTapped: (to) => set(() => step = to),
      steps: [
        Step(
          title: const Text('Your stay'),
          content: Column(
            crossAxisAlignment: CrossAxisAlignment.start,
            children: [
              ...question('Was the room clean?', ['Yes', 'No']),
              ...question('Would you come again?', ['Yes', 'No']),
              ...question('Nights', ['1', '2', '3']),
              const Text('Rating'),
              Row(
                children: [
                  for (var n = 1; n <= 5; n++)
                    InkWell(
                      onTap: () => put('stars', n),
                      child: Icon(n <= (answers['stars'] as int? ?? 0) ? Icons.star : Icons.star_border),
                    ),
                ],
              ),
            ],
          ),
        ),
        Step(
          title: const Text('About you'),
          content: Column(
            crossAxisAlignment: CrossAxisAlignment.start,
            children: [
              Row(
                children: [
                  for (final name in ['First name', 'Last name'])
                    Expanded(
                      child: Column(
                        children: [
                          Row(children: [Text(name), const Text(' *')]),
                          TextFormField(onChanged: (text) => note('$name $text')),
                        ],
                      ),
                    ),
                ],
              ),
              const Text('Budget'),
              TextField(
                decoration: const InputDecoration(prefixText: r'$', helperText: 'For each night', hintText: '100'),
                onChanged: (text) => note('budget $text'),
              ),
              const Text('Country'),
              DropdownButtonFormField<String>(
                hint: const Text('Choose one'),
                items: [
                  for (final each in ['Chile', 'Kenya']) DropdownMenuItem(value: each, child: Text(each)),
                ],
                onChanged: (to) => put('country', to),
              ),
              Row(
                children: [
                  Checkbox(value: answers['agreed'] == true, onChanged: (on) => put('agreed', on)),
                  Text.rich(
                    TextSpan(
                      text: 'I accept the ',
                      children: [
                        TextSpan(text: 'terms', recognizer: terms),
                        const TextSpan(text: '.'),
                      ],
                    ),
                  ),
                ],
              ),
            ],
          ),
        ),
        const Step(title: Text('Done'), content: Text('Thank you')),
      ],
    );
  });
}
