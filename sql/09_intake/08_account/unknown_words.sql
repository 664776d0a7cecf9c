-- Whether a word that no dictionary has stands where a food would.

-- "Aaand then", or "pregamed with".
create function is_noise(p_token scene_token, p_setting setting) returns boolean language sql immutable as $$
  select p_token.word ~ '(.)\1\1' or octet_length(p_token.word) = 1
    or p_token.word ~ '^[a-z]{4,}(ed|ing)$' and not p_setting.has_amount and (p_setting.lead).at is null
$$;

create function is_sharer(p_scene scene_token[], p_token scene_token, p_setting setting) returns boolean
language plpgsql immutable as $$
begin
  return (p_setting.lead).meaning = 'accompanying' and not p_setting.has_amount and exists (
    select from tokens_between(p_scene, p_token.at - tolerance('link_words')::integer, p_token.at)
    where 'halving' = any (senses) and clause >= (p_setting.lead).clause - 1);
end $$;

-- p_after is the token after its run of p_words words.
create function verdict_by_place(p_setting setting, p_after scene_token, p_words integer)
returns verdict language plpgsql immutable as $$
declare
  v_lead scene_token := p_setting.lead;
begin
  return case
    -- "[100 g rice], wfh is hard"
    when v_lead.meaning in ('listing', 'stop') and (p_after.role in ('filler', 'eating')
      or p_words >= tolerance('remark_words')) then marked('unknown', 'starts_a_remark')
    -- "[100 g rice] and zorb never knew"
    when p_after.meaning = 'denying' and v_lead.role = 'connective'
      or p_after.role = 'eating' and v_lead.meaning = 'adding' then marked('unknown', 'subject_of_a_clause')
    -- "[100 g rice] and zorb"
    when joins(v_lead) or v_lead.meaning = 'upon' or v_lead.role in ('eating', 'introducer')
      then marked('leftover', 'unknown_and_joined_on')
    -- "[100 g rice] to kickstart my zorb"
    when p_setting.is_definite or v_lead.meaning = 'within' or v_lead.role <> 'connective'
      then marked('unknown', 'inside_a_phrase')
    -- "mandir zorb, [100 g rice]"
    when p_words > 1 and p_after.meaning = 'listing' then marked('unknown', 'unknown_heading')
    -- "zorb and [100 g rice]"
    when joins(p_after) or p_after.meaning = 'upon' then marked('leftover', 'unknown_and_first_of_a_list')
    -- "[100 g rice]. Zorb"
    when v_lead.meaning = 'stop' and coalesce(p_after.meaning = 'stop', p_after.at is null)
      then marked('leftover', 'unknown_sentence')
    -- "zorb! [100 g rice]"
    else marked('unknown', 'unknown_word') end;
end $$;

create function unknown_word_verdict(p_scene scene_token[], p_token scene_token, p_setting setting, p_item claimant)
returns verdict language plpgsql immutable as $$
declare
  v_after integer := p_token.last + 1;
begin
  while p_scene[v_after].run = p_token.run loop
    v_after := v_after + 1;
  end loop;
  return case
    -- "aaand then [100 g rice]"
    when is_noise(p_token, p_setting) then marked('unknown', 'noise')
    -- "[iced latte and zorb = iced latte coffee]"
    when p_item.is_reworded and not p_setting.has_amount then marked('unknown', 'unknown_and_reworded')
    -- "[100 g rice], shared with zorb"
    when is_sharer(p_scene, p_token, p_setting) then marked('unknown', 'shared_with_someone')
    -- "[100 g rice], 2 zorbs"
    when p_setting.has_amount or p_scene[v_after].role = 'digits' and p_scene[v_after].is_spare
      then marked('leftover', 'unknown_and_counted')
    else verdict_by_place(p_setting, p_scene[v_after], v_after - p_token.run) end;
end $$;
