// Screens that test how jevd reads.
import '../harness.dart';
import 'apps/chat.dart';
import 'apps/contacts.dart';
import 'apps/planner.dart';
import 'apps/settings.dart';
import 'apps/shop.dart';
import 'apps/staff.dart';
import 'apps/survey.dart';
import 'captions.dart' as captions;
import 'errors.dart' as errors;
import 'layouts.dart' as layouts;
import 'names.dart' as names;
import 'overlays.dart' as overlays;
import 'visibility.dart' as visibility;

final Screens screens = {
  ...captions.screens,
  ...errors.screens,
  ...layouts.screens,
  ...names.screens,
  ...overlays.screens,
  ...visibility.screens,
  'shop': shop,
  'shop_bag': () => shop(tab: 1),
  'settings': settings,
  'staff': () => staff(selectable: false),
  'staff_selectable': () => staff(selectable: true),
  'messages': chat,
  'feed': feed,
  'contacts': contacts,
  'contacts_card': () => contacts(tab: 1),
  'survey': survey,
  'survey_about': () => survey(step: 1),
  'planner': planner,
};
