//! Proposes ways to read a sample as lists.

use std::collections::BTreeSet;

use super::lists::{Form, is_permutation};
use super::reading::{ListStyle, Overrides, Reading};
use super::sample::{SIZES_TRIED, Sample, SampleList, likely_sizes, ranked};

pub fn readings(sample: &Sample, overrides: &Overrides) -> Vec<Reading> {
    let mut readings = Vec::new();
    for form in sample
        .lists
        .iter()
        .map(|list| list.form)
        .collect::<BTreeSet<_>>()
    {
        let of_form = sample.lists.iter().filter(|list| list.form == form);
        if form == Form::PairLines {
            for (look, _) in ranked(of_form.clone().map(|list| list.look))
                .into_iter()
                .take(SIZES_TRIED)
            {
                let lists: Vec<_> = of_form.clone().filter(|list| list.look == look).collect();
                let rows = ranked(lists.iter().map(|list| list.numbers[0])).len();
                readings.push(reading(rows, false, &lists, overrides));
            }
            continue;
        }
        let lengths = of_form
            .clone()
            .map(|list| list.numbers.len() / form.arity());
        for len in likely_sizes(lengths, overrides.n.into_iter().chain([1])) {
            let lists: Vec<_> = of_form
                .clone()
                .filter(|list| list.numbers.len() == len * form.arity())
                .collect();
            let Some(first) = lists.first() else { continue };
            readings.push(reading(len, false, &lists, overrides));
            let counts_up = lists
                .windows(2)
                .all(|pair| pair[1].numbers[0] > pair[0].numbers[0]);
            if form == Form::Columns
                && len > 4
                && counts_up
                && (lists.len() > 1 || first.look.words != 0)
            {
                readings.push(reading(len - 1, true, &lists, overrides));
            }
        }
    }
    readings
}

/// The reading in which `lists`, which are of one form, are the sound placements.
fn reading(n: usize, numbered: bool, lists: &[&SampleList], overrides: &Overrides) -> Reading {
    // A 0 means base 0, an n means base 1, and the majority wins.
    let numbers = lists
        .iter()
        .flat_map(|list| &list.numbers[usize::from(numbered)..]);
    let [zeros, ns] =
        [0, n as i32].map(|telling| numbers.clone().filter(|&&number| number == telling).count());
    let base = overrides.base.unwrap_or(usize::from(ns > zeros));

    // In these forms, a total with words around it can have the right length by chance.
    let form = lists[0].form;
    let is_model = |list: &&&SampleList| {
        !matches!(form, Form::Packed | Form::Scattered)
            || list.look.words == 0
            || is_permutation(list.numbers.iter().copied())
    };
    let style = ListStyle {
        form,
        numbered,
        looks: lists
            .iter()
            .filter(is_model)
            .map(|list| list.look)
            .collect(),
    };
    Reading {
        n,
        base,
        base_is_assumed: overrides.base.is_none() && zeros == ns,
        boards: None,
        lists: Some(style),
    }
}
