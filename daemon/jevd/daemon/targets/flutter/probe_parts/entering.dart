// What each widget says to those in it.

// Reads one widget on the way down. Returns what its children inherit, or null to leave them out.
Map<String, dynamic>? enter(Element e, String name, Map<String, dynamic> at, Map<String, dynamic> facts) {
  final dynamic w = e.widget;
  if (e is RenderObjectElement) {
    final r = e.renderObject, parent = r.parent;
    if (r is RenderBox && (!r.hasSize || r is RenderClipRect && r.size.isEmpty)) return null;
    if (r is RenderAnimatedOpacity) fades += r.opacity.value;
    owners[r] = at['control'];
    order[r] = order.length;
    final dynamic cell = r.parentData;
    if (cell is TableCellParentData) at = {...at, 'row': (parent, cell.y)};
  }
  // A toggle or field that takes no pointer only shows the state of the button around it.
  if ((name == 'IgnorePointer' && w.ignoring || name == 'AbsorbPointer' && w.absorbing) &&
      const {'button', 'menuitem'}.contains(at['control']?['role']) && area(at['control']['_rect']) < area(screen) / 4) {
    at = {...at, 'inert': true};
  }
  if ((name == '_Visibility' || name == '_SliverVisibility') && !w.visible || name == 'SliverOffstage' && w.offstage) return null;
  if (name == 'ModalBarrier' || w is BlockSemantics && w.blocking) hideUnder(rectOf(e));
  if (name == 'SelectableText') readText(e, w.data ?? w.textSpan.toPlainText(), at);
  if (name == 'ModalBarrier' || name == 'SelectableText' || name == '_SelectionHandleOverlay') return null;
  if (w is ErrorWidget) reply['errorWidget'] = true;
  final spinning = spinners.contains(name) && w.value == null || name == 'CupertinoActivityIndicator' && w.animating;
  if (spinning) add('spinner', rectOf(e), at, {});

  if (name == '_ModalScopeStatus') {
    if (at['routed'] != true) reply['canPop'] = w.route.canPop;
    reply['route'] = w.route.settings.name;
    if (const {AnimationStatus.forward, AnimationStatus.reverse}.contains(w.route.animation.status)) reply['moving'] = true;
    return {...at, 'routed': true, 'wrap': const {}, if (!w.route.opaque) 'zone': 'dialog'};
  }
  // An OverlayPortal's child (a menu, a list of suggestions) is drawn above the widget that owns it.
  if (name == '_DeferredLayout') return {'scrolls': const [], 'wrap': const {}, 'routed': true, 'zone': 'menu'};
  if (name == '_ScrollableScope') return {...readScrollable(e, w.position, at), 'joined': false, 'wrap': const {}};
  if (zones.containsKey(name)) at = {...at, 'zone': zones[name], 'role': zones[name] == 'menu' ? 'menuitem' : null};
  if (tabBars.contains(name)) at = {...at, 'role': 'tab'};
  if (name == 'Form') at = {...at, 'form': idOf(e)};
  if (marks.contains(name)) at = {...at, name: true};
  if (name == 'FlexibleSpaceBar') at = {...at, 'title': w.title};
  if (name == '_ExpandedTitleWithPadding' || identical(w, at['title'])) at = {...at, 'header': true};

  var role = roles[name];
  if (w is GestureDetector && (w.onTap ?? w.onTapUp ?? w.onTapDown ?? w.onLongPress ?? w.onDoubleTap) != null) role = 'button';
  // A row that can be swiped away needs no tap handler.
  if ((name == 'Dismissible' || name == 'Slidable') && at['zone'] != 'snackbar') role = 'button';
  // A row that was swiped away shows no change for 120 ms before it closes, and only then is the app told.
  if (name == 'Dismissible' && ((e as StatefulElement).state as dynamic).wantKeepAlive == true) reply['moving'] = true;
  if (const {'_ReorderableItem', 'Draggable', 'LongPressDraggable'}.contains(name)) { role = 'button'; facts['draggable'] = true; }
  if (w.key is ValueKey<String>) facts['key'] = w.key.value;
  if (name == 'Tooltip') facts['_tooltip'] = said(w.message);
  // A rail that shows only icons still has a name for each.
  if (name == '_RailDestination' && nameOf(w.label) == 'Text') facts['label'] = said(w.label.data);
  if (name == 'RawChip') facts['role'] = 'chip';
  // A clock's face is drawn, so it stands as a field whose picker is open already.
  if (name == '_Dial') {
    final value = [w.selectedTime.hour, w.selectedTime.minute].map((each) => '$each'.padLeft(2, '0')).join(':');
    role = 'textfield';
    facts.addAll({'label': 'Time', 'value': value, 'readOnly': true, 'tappable': true, 'expanded': true});
  }
  if (name == 'ExpandIcon') facts['expanded'] = w.isExpanded;
  if (w is Semantics) {
    final s = w.properties;
    if (s.button == true || s.onTap != null || s.selected != null && at['role'] == 'tab' && at['control'] == null) role = 'button';
    if (s.link == true) role = 'link';
    if (s.checked != null) role = s.inMutuallyExclusiveGroup == true ? 'radio' : 'checkbox';
    if (s.toggled != null) role = 'switch';
    if (s.header == true) at = {...at, 'header': true};
    facts.addAll({
      'identifier': said(s.identifier), '_label': s.scopesRoute == true ? null : said(s.label), '_value': said(s.value),
      'checked': s.mixed == true ? 'mixed' : s.checked ?? s.toggled, 'expanded': s.expanded,
      // Every ListTile says "not selected", which is noise.
      if (s.selected == true || at['ListTile'] != true) 'selected': s.selected,
      if (s.enabled == false && at['inert'] != true) 'enabled': false,
    });
  }
  facts.removeWhere((name, value) => value == null);
  if (facts.isNotEmpty) at = {...at, 'wrap': {...at['wrap'], ...facts}};
  // The chosen item of a closed dropdown calls itself a button.
  if (role != null && !(role == 'button' && at['control']?['role'] == 'dropdown')) at = openControl(e, role, at);

  final Map<String, dynamic>? control = at['control'];
  if (control != null) {
    final decoration = control['_decoration'];
    if (identical(w, decoration?.label)) at = {...at, 'slot': 'label'};
    if (identical(w, decoration?.error)) at = {...at, 'slot': 'error'};
    if (name == 'InputDecorator') {
      final d = w.decoration;
      control.addAll({'_decoration': d, 'label': said(d.labelText), 'hint': said(d.hintText), 'error': said(d.errorText)});
    }
    if (roles[name] == 'textfield' && name != 'EditableText' && w.onTap != null) control['tappable'] = true;
    if (name == 'CupertinoTextField') control['hint'] = said(w.placeholder);
    if (roles[name] == 'button' && w.onPressed == null) control['enabled'] = false;
    if ((role == 'slider' || role == 'dropdown') && w.onChanged == null) control['enabled'] = false;
    if (role == 'dropdown') control['_chosen'] = w.value != null;
    if (role == 'slider') {
      control['value'] = name == 'RangeSlider' ? '${w.values.start}..${w.values.end}' : '${w.value}';
      control['range'] = '${w.min}..${w.max}';
      if (name == 'CupertinoSlider') {
        // It takes a pointer only on its thumb, which stops 22 pixels from each end.
        final share = w.max > w.min ? (w.value - w.min) / (w.max - w.min) : 0, width = rectOf(e).width - 44;
        final mirrored = (e.findAncestorWidgetOfExactType<Directionality>())?.textDirection.name == 'rtl';
        control['thumb'] = 22 + width * (mirrored ? 1 - share : share);
      }
    }
    if (role == 'textfield' && at['veiled'] == true) control['_veiled'] = true;
    if (name == 'EditableText') readField(w, control, at['inert'] == true);
    if (name == 'EditableText' && at['RawAutocomplete'] == true) control['expanded'] ??= false;
  }
  if (w is RichText) {
    readText(e, w.text.toPlainText(includeSemanticsLabels: false, includePlaceholders: false), at);
    readLinks(e.renderObject as RenderParagraph, at);
  }
  return at;
}
