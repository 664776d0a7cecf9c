-- Every rule runs, so that all problems are reported at once. A rule is a file in this folder with one function of
-- its name. It only finds; `decided` says what follows.

create function fault(p_code text, p_item integer, p_message text, p_details jsonb default null) returns finding
language sql immutable as $$
  select row('fault', p_code, p_item, null, null, false, p_message, null, p_details)::finding
$$;

create function failed_check(p_code text, p_item integer, p_message text, p_question text, p_details jsonb default null)
returns finding language sql immutable as $$
  select row('check', p_code, p_item, null, null, false, p_message, p_question, p_details)::finding
$$;

-- A gap that is a `doubt` or a `contradiction`. Its spread is how many kcal ride on it.
create function gap(
  p_class text, p_kind text, p_item integer, p_spread numeric, p_question text, p_message text default null,
  p_readings jsonb default null, p_is_remembered boolean default false
) returns finding language sql stable as $$
  select row(p_class, 'open_gap', p_item, p_kind, p_spread, p_is_remembered, p_message, p_question,
             jsonb_build_object('readings', p_readings))::finding
$$;

create function implausible(
  p_kind text, p_item integer, p_spread numeric, p_message text, p_question text, p_is_remembered boolean,
  p_details jsonb default null
) returns finding language sql immutable as $$
  select row('contradiction', 'implausible', p_item, p_kind, p_spread, p_is_remembered, p_message, p_question,
             p_details)::finding
$$;

-- The rules about foods and figures, which hold for a recipe too.
create function figure_findings(p_draft draft) returns finding[] language plpgsql stable as $$
begin
  return rule_unresolved_food(p_draft) || rule_unresolved_amount(p_draft) || rule_impossible_nutrition(p_draft)
    || rule_energy_mismatch(p_draft) || rule_implausible_figures(p_draft);
end $$;

-- The rules whose answer another process can change, so a commit runs them again under the lock.
create function shared_state_findings(p_member users, p_entry entry) returns finding[] language plpgsql stable as $$
declare
  v_found finding[] := rule_batch_exhausted(p_member, p_entry);
  v_meal entry;
begin
  foreach v_meal in array entries_by_meal(p_entry) loop
    v_found := rule_duplicate(p_member, v_meal) || v_found;
  end loop;
  return v_found;
end $$;

create function findings_of(p_draft draft, p_entry entry, p_is_preview boolean) returns finding[]
language plpgsql stable as $$
begin
  return p_draft.faults || rule_unanchored_item(p_draft) || rule_unclaimed_text(p_draft) || figure_findings(p_draft)
    || rule_wrong_amount(p_draft) || rule_wrong_state(p_draft) || rule_unmentioned_addition(p_draft)
      || rule_wider_copy(p_draft)
    || rule_implausible_size(p_draft) || rule_implausible_dish(p_draft)
    || rule_declared_gap(p_draft) || rule_open_reading(p_draft) || rule_open_size(p_draft)
    || rule_unplaced_day(p_draft, p_entry)
    || rule_whole_recipe(p_draft) || rule_huge_log(p_draft) || shared_state_findings(p_draft.member, p_entry)
    || rule_leftover_words(p_draft) || rule_confirmation(p_draft, p_is_preview);
end $$;
