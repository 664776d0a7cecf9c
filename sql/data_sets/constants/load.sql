-- These files become immutable functions rather than tables, so a query that uses one is planned with its value.
-- They are PL/pgSQL because Postgres parses a plain SQL function again each time that it plans a call.
create procedure pg_temp.define_constant(p_signature text, p_type regtype, p_expression text) language plpgsql as $$
begin
  execute format('create or replace function macromcp_logic.%s returns %s language plpgsql immutable as %L',
                 p_signature, p_type, format('begin return %s; end', p_expression));
  execute format('comment on function macromcp_logic.%s is %L', p_signature, 'Made from a data file.');
end $$;

do $$
declare
  v_tolerances jsonb := (select jsonb_object_agg(name, value) from staged_tolerances);
  v_energies jsonb := (select jsonb_object_agg(nutrient || '_' || unit, kcal_per_g) from staged_energies
                       where kcal_per_g is not null);
  v_plurals jsonb := (select jsonb_object_agg(words, stem) from staged_key_words where role = 'plural');
  v_singulars jsonb := (select jsonb_object_agg(stem, words) from staged_key_words where role = 'ends_in_ie');
  v_joining text[] := array(select words from staged_key_words where role = 'joining');
  v_allergens text[] := array(select distinct unnest(string_to_array(allergens, '|')) from staged_allergens);
  -- A food table writes "milk chocolate" as "Chocolate, milk".
  v_ordered text[] := array(
    select unnest(array['%' || words || '%', regexp_replace(words, '^(.*) (\S+)$', '\2, \1%')])
    from staged_key_words where role = 'ordered');
begin
  call pg_temp.define_constant('tolerance(p_name text)', 'numeric',
                               format('(%L::jsonb -> p_name)::numeric', v_tolerances));
  call pg_temp.define_constant('kcal_per_gram(p_macro text)', 'numeric',
                               format('(%L::jsonb -> p_macro)::numeric', v_energies));
  call pg_temp.define_constant('stems_of_odd_plurals()', 'jsonb', format('%L::jsonb', v_plurals));
  call pg_temp.define_constant('words_of_odd_stems()', 'jsonb', format('%L::jsonb', v_singulars));
  call pg_temp.define_constant('joining_words()', 'text[]', format('%L::text[]', v_joining));
  call pg_temp.define_constant('eu_allergens()', 'text[]', format('%L::text[]', v_allergens));
  call pg_temp.define_constant('ordered_name_patterns()', 'text[]', format('%L::text[]', v_ordered));
end $$;

drop procedure pg_temp.define_constant;
