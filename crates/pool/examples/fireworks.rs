//! Runs one show twice: first to learn how many sparks it needs, then with that many prefilled.

use evenstep_pool::{Error, Pool, Recycle};

struct Spark {
    height: f32,
    velocity: f32,
    trail: Vec<f32>,
}

impl Recycle for Spark {
    fn create() -> Self {
        Self { height: 0.0, velocity: 0.0, trail: Vec::with_capacity(128) }
    }

    fn reset(&mut self) {
        self.height = 0.0;
        self.trail.clear();
    }
}

fn show(sparks: &mut Pool<Spark>) -> Result<(), Error> {
    const DT: f32 = 1.0 / 60.0;
    for tick in 0..600 {
        if tick % 20 == 0 {
            for index in 0..50 {
                let (_, spark) = sparks.acquire()?;
                spark.velocity = 200.0 + 5.0 * index as f32;
            }
        }
        sparks.retain(|spark| {
            spark.trail.push(spark.height);
            spark.velocity -= 500.0 * DT;
            spark.height += spark.velocity * DT;
            spark.height > 0.0
        });
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut first_run = Pool::new();
    show(&mut first_run)?;
    println!("from empty: {:?}", first_run.counts());

    let mut sparks = Pool::new();
    sparks.prefill(first_run.counts().peak)?;
    show(&mut sparks)?;
    println!("prefilled:  {:?}", sparks.counts());
    Ok(())
}
