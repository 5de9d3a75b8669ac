//! A game that panics, hangs, diverges or starts to store at the tick that its environment names.
//! With `SHIPPED` set, it can be rewound and has its flight recorder on.

use std::{env, thread};

use evenstep::prelude::*;
use evenstep::tracing::info_span;

const STEP: Flag<u64> = Flag::within("step", 1, 1..=9, "What each tick adds");
const LOUD: Flag<bool> = Flag::switch("loud", "Say so in the report");

#[derive(Clone)]
struct FaultyGame {
    step: u64,
    loud: bool,
    total: u64,
    /// `FAULT`, such as `panic@30`.
    fault: Option<(String, u64)>,
}

impl Game for FaultyGame {
    fn tick(&mut self, tick: &mut Tick) {
        let _span = info_span!("think", about = "a \"quoted\"\nline").entered();
        self.total += self.step;
        match self.fault.as_ref().filter(|(_, at)| *at == tick.number()).map(|(it, _)| it.as_str())
        {
            Some("panic") => panic!("as asked"),
            Some("diverge") => self.total += 1,
            Some("print") => println!("here"),
            Some("stall") => {
                println!("here");
                thread::sleep(Duration::from_secs(1));
            }
            Some("slow") => thread::sleep(Duration::from_millis(300)),
            Some("hang") => {
                println!("here");
                thread::sleep(Duration::from_secs(60));
            }
            Some("store") => {
                // Every later tick too, each time with other bytes.
                self.fault = Some(("store".to_owned(), tick.number() + 1));
                let bytes = vec![tick.number() as u8; 1 << 20];
                tick.control().store("slot", bytes).expect("it is valid");
            }
            Some("flood") => {
                println!("here");
                loop {
                    info_span!("flood").in_scope(|| ());
                }
            }
            _ => {}
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.total);
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("total", self.total).set("loud", self.loud);
    }
}

fn fault() -> Option<(String, u64)> {
    let text = env::var("FAULT").ok()?;
    let (kind, tick) = text.split_once('@')?;
    Some((kind.to_owned(), tick.parse().ok()?))
}

fn main() -> ExitCode {
    let app = App::new("Faulty \"1\"", 160, 120).with_standard_keys();
    let app = if env::var_os("SHIPPED").is_some() {
        app.with_flight_recorder().with_rewind::<FaultyGame>()
    } else {
        app
    };
    app.with_flag(STEP).with_flag(LOUD).main(|setup| FaultyGame {
        step: setup.get(&STEP),
        loud: setup.get(&LOUD),
        total: 0,
        fault: fault(),
    })
}
