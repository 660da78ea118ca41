# jevd ask --questions component.yaml "Let people pick one of 190 countries"
component:
  type: choice
  instructions: Which component of the catalogue best meets this need?
  criteria:
    radio_group: One choice among two to five options, all in view
    select: One choice among six to twenty options
    combobox: One choice from a long list, narrowed by typing
    checkbox_group: Any number of choices among a few options
    switch: One setting that is on or off and takes effect at once
    date_picker: A day, or a range of days
    dialog: A question that must be answered before anything else
    toast: A short notice that goes away by itself
    data_table: Many records to compare, sort or filter
    # A choice always names a winner, so give it a way out.
    none: Nothing in the catalogue meets the need
