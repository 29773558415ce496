//! Prints on the host what the firmware prints.

#[path = "../../firmware/src/answers.rs"]
mod answers;
#[path = "../../firmware/src/stream.rs"]
mod stream;

fn main() {
    answers::all(&mut |line| println!("{line}"));
}
