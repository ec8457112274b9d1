//! The library, used as its docs show.

use std::collections::HashSet;
use std::iter::FusedIterator;
use std::num::NonZeroUsize;
use std::time::Duration;

use queens::{
    Algorithm, Backend, Clues, Column, Error, Estimate, Flow, Line, Observer, Problem, Progress,
    Search, Shard, Square, Step, Symmetry, Tally,
};

#[derive(Default)]
struct Log {
    solutions: Vec<Vec<Column>>,
    /// Queens placed, conflicts, blocked squares and backtracks.
    steps: [u32; 4],
    last_progress: Progress,
}

impl Observer for Log {
    fn solution(&mut self, columns: &[Column]) -> Flow {
        self.solutions.push(columns.to_vec());
        Flow::Continue(())
    }

    // No wildcard arms: `Step` and `Line` were released as exhaustive.
    fn step(&mut self, step: Step) -> Flow {
        let kind = match step {
            Step::Place(Square { row: _, column: _ }) => 0,
            Step::Conflict {
                square: _,
                attacker: _,
                line: Line::Row | Line::Column | Line::Diagonal,
            } => 1,
            Step::Blocked(_) => 2,
            Step::Backtrack(_) => 3,
        };
        self.steps[kind] += 1;
        Flow::Continue(())
    }

    fn progress(&mut self, progress: Progress) -> Flow {
        self.last_progress = progress;
        Flow::Continue(())
    }
}

/// This compiles only if `T` has these traits.
fn is_plain_data<T: Copy + std::fmt::Debug + Send + Sync + Unpin>(_: T) {}

#[test]
fn problems() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    const CORNER: Square = Square::new(0, 0);
    let queen = Square { row: 4, column: 1 };
    let problem = Problem::with_constraints(8, vec![queen], vec![CORNER])?;
    assert_eq!(problem.n(), 8);
    assert_eq!(problem.queens(), [queen]);
    assert_eq!(problem.blocked(), [CORNER]);
    assert!(problem.is_blocked(CORNER) && !problem.is_open());
    assert_ne!(problem.clone(), Problem::new(8)?);
    assert!(CORNER < queen && HashSet::from([queen]).contains(&queen));
    assert_eq!(format!("{queen} {}", Line::Diagonal), "4,1 diagonal");
    Ok(())
}

/// This compiles only if the iterator has these traits.
fn is_fused_and_send(_: &(impl FusedIterator + Send)) {}

#[test]
fn a_problem_counts_and_lists_without_a_search() -> Result<(), Error> {
    let eight = Problem::new(8)?;
    assert_eq!(eight.count()?, 92);
    let solutions = eight.solutions()?;
    is_fused_and_send(&solutions);
    let all: Vec<_> = std::thread::spawn(|| solutions.collect()).join().unwrap();
    assert!(all.len() == 92 && all.is_sorted());
    for symmetry in Symmetry::ALL {
        assert!(all.iter().all(|columns| eight.is_solution(&symmetry.apply_to_solution(columns))));
    }
    for wrong in [&[][..], &all[0][..7], &[0; 8], &[usize::MAX; 8], &[0, 4, 7, 5, 2, 6, 1, 3, 8]] {
        assert!(!eight.is_solution(wrong));
    }

    // This board has far more solutions than could ever be listed.
    let first = Problem::new(30)?.solutions()?.next().unwrap();
    assert_eq!(first[..8], [0, 2, 4, 1, 3, 8, 10, 12]);
    assert_eq!(Problem::new(3)?.solutions()?.next(), None);
    assert_eq!(Problem::new(65)?.solutions().err(), Some(Error::TooLarge { n: 65, limit: 64 }));
    assert_eq!(Problem::new(30)?.count(), Err(Error::TooLarge { n: 30, limit: 29 }));
    Ok(())
}

#[test]
fn draws_are_those_of_random_and_end_only_without_a_solution() -> Result<(), Error> {
    let problem = Problem::new(20)?;
    for algorithm in [Algorithm::Auto, Algorithm::MinConflicts] {
        let search = Search::new(&problem).algorithm(algorithm);
        let mut observed = Vec::new();
        search.random(7, &mut |columns: &[Column]| {
            observed.push(columns.to_vec());
            if observed.len() < 5 { Flow::Continue(()) } else { Flow::Break(()) }
        })?;
        let draws = search.draws(7)?;
        is_fused_and_send(&draws);
        assert_eq!(draws.take(5).collect::<Result<Vec<_>, _>>()?, observed);
    }
    let three = Problem::new(3)?;
    assert_eq!(Search::new(&three).draws(7)?.next(), None);
    let failing = Search::new(&three).algorithm(Algorithm::MinConflicts).draws(7)?;
    assert_eq!(failing.take(2).collect::<Vec<_>>(), [Err(Error::OutOfMoves { moves: 10_060 })]);
    Ok(())
}

#[test]
fn searches() -> Result<(), Error> {
    let problem = Problem::new(8)?;
    let backend: Backend = *Backend::available().last().unwrap();
    assert_eq!(backend.name(), "portable");
    assert_eq!(Backend::default().name(), Backend::available()[0].name());
    let search = Search::new(&problem)
        .algorithm(Algorithm::default())
        .threads(NonZeroUsize::MIN)
        .backend(backend)
        .unique(false);
    is_plain_data((search, backend, Progress::default(), Algorithm::Auto));

    assert_eq!(search.count(&mut ())?, 92_u128);
    assert_eq!(search.unique(true).count(&mut ())?, 12);
    assert_eq!(search.classes(92, &mut ())?, 12);

    assert_eq!(search.any(&mut ())?.map(|columns| columns.len()), Some(8));

    let mut drawn = Vec::new();
    search.random(1, &mut |columns: &[Column]| {
        drawn = columns.to_vec();
        Flow::Break(())
    })?;
    for algorithm in [Algorithm::Iterative, Algorithm::Recursive] {
        let mut log = Log::default();
        search.algorithm(algorithm).list(&mut log)?;
        assert!(log.solutions.len() == 92 && log.solutions.contains(&drawn));
        assert_eq!(log.steps, [2056, 13_664, 0, 1964]);
        let mut first = Log::default();
        assert_eq!(
            search.algorithm(algorithm).any(&mut first)?.map(Iterator::collect::<Vec<_>>).as_ref(),
            log.solutions.first()
        );
        assert_eq!(first.steps[0], 113);
        assert_eq!(search.algorithm(algorithm).random(1, &mut ()), Err(Error::Unsupported));
    }
    Ok(())
}

#[test]
fn shards() -> Result<(), Error> {
    let problem = Problem::new(17)?;
    let search = Search::new(&problem);
    let shard = Shard::new(2, 3)?;
    assert_eq!((shard.index(), shard.total()), (2_u32, 3_u32));
    assert_eq!(Shard::WHOLE, Shard::new(1, 1)?);
    assert_eq!(Shard::SCHEME, "colour-split-1");

    let mut log = Log::default();
    let Tally { units, subtotal } = search.count_shard(shard, Tally::default(), &mut log)?;
    assert_eq!(subtotal, 31_958_756);
    let _: Option<Duration> = log.last_progress.forecast;
    assert!(log.last_progress.fraction > Some(0.5));
    assert!(log.last_progress.tally.is_some_and(|t| t.units <= units));

    for unsupported in [search.unique(true), search.algorithm(Algorithm::Recursive)] {
        assert_eq!(
            unsupported.count_shard(shard, Tally::default(), &mut ()),
            Err(Error::Unsupported)
        );
    }
    Ok(())
}

#[test]
fn skips_estimates_and_puzzles() -> Result<(), Error> {
    let problem = Problem::new(8)?;
    let search = Search::new(&problem);
    let mut log = Log::default();
    assert_eq!(search.list_after(91, &mut log)?, 91);
    assert_eq!(log.solutions, [[7, 3, 0, 2, 5, 1, 6, 4]]);
    let Estimate { log10, log10_low, log10_high, .. } = search.estimate(1, 800_000, &mut ())?;
    assert!((log10 - 92_f64.log10()).abs() < 0.2 && (log10_low..log10_high).contains(&log10));
    for clues in [Clues::Queens, Clues::Blocks] {
        let puzzle = search.puzzle(clues, 1, &mut ())?.unwrap();
        for algorithm in [Algorithm::Permutations, Algorithm::ForwardChecking] {
            assert_eq!(Search::new(&puzzle).algorithm(algorithm).count(&mut ())?, 1);
        }
    }
    assert_eq!(search.algorithm(Algorithm::MinConflicts).count(&mut ()), Err(Error::NotExhaustive));
    Ok(())
}

#[test]
fn errors() {
    struct StopsAtOnce;
    impl Observer for StopsAtOnce {
        fn progress(&mut self, _: Progress) -> Flow {
            Flow::Break(())
        }
    }
    let square = Square::new(1, 1);
    let four = |queens: &[Square], blocked: &[Square]| {
        Problem::with_constraints(4, queens.to_vec(), blocked.to_vec())
    };
    let large = Problem::new(65).unwrap();
    let open = Problem::new(12).unwrap();
    let search = Search::new(&open);

    assert_eq!(Problem::new(0), Err(Error::EmptyBoard));
    assert_eq!(Search::new(&large).list(&mut ()), Err(Error::TooLarge { n: 65, limit: 64 }));
    assert_eq!(
        Problem::with_constraints(1, vec![square], Vec::new()),
        Err(Error::OffBoard { square, n: 1 })
    );
    assert_eq!(four(&[square], &[square]), Err(Error::QueenOnBlocked { square }));
    let queens = [square, Square::new(1, 2)];
    let line = Line::Row;
    assert_eq!(four(&queens, &[]), Err(Error::QueensAttack { queens, line }));
    let puzzle = four(&[square], &[]).unwrap();
    assert_eq!(Search::new(&puzzle).unique(true).list(&mut ()), Err(Error::UniqueNeedsOpenBoard));
    assert_eq!(Shard::new(0, 1), Err(Error::NoSuchShard));
    let tally = Tally { units: 1000, subtotal: 0 };
    assert_eq!(search.count_shard(Shard::WHOLE, tally, &mut ()), Err(Error::ForeignTally));
    assert_eq!(search.classes(1, &mut ()), Err(Error::ImpossibleTotal { n: 12, total: 1 }));
    assert_eq!(search.count(&mut StopsAtOnce), Err(Error::Stopped));
    let undecided = Error::Undecided { rows: 3, limit: 2 };
    assert!(undecided.clone().to_string().contains("there may be one"));
}
