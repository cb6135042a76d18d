//! Converts Python numbers to 64-bit scores.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyString};

/// The largest score or value. The `search` crate reserves `i64::MAX - 1` and `i64::MAX` for its own use.
pub const LARGEST: i64 = i64::MAX - 2;

/// The reason why a Python object cannot be used as a score.
#[derive(Clone, Copy)]
pub enum BadNumber {
    NotANumber,
    NotWhole,
    TooLarge,
}

impl BadNumber {
    /// Builds the exception. `what` describes the bad object, and `wanted` tells the user what to give instead.
    pub fn into_error(self, what: &str, wanted: &str) -> PyErr {
        match self {
            Self::NotANumber => PyTypeError::new_err(format!("{what}; {wanted}")),
            Self::NotWhole => PyValueError::new_err(format!(
                "{what}, which is not a whole number; {wanted}. Multiply fractional scores to make them whole, \
                 and write a win as 1 instead of infinity"
            )),
            Self::TooLarge => {
                PyValueError::new_err(format!("{what}, which does not fit in 64 bits; {wanted}"))
            }
        }
    }
}

/// Converts an `int`, a `bool`, a numpy integer, or any other number that equals an `int`, such as `-1.0`.
pub fn whole_number(object: &Bound<'_, PyAny>) -> Result<i64, BadNumber> {
    if object.is_instance_of::<PyInt>() {
        let number = object.extract::<i64>().ok();
        return number.filter(|n| (-LARGEST..=LARGEST).contains(n)).ok_or(BadNumber::TooLarge);
    }
    // Reject text here, because the call to `int()` below would parse a string such as "12" as a number.
    if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBytes>() {
        return Err(BadNumber::NotANumber);
    }
    let py = object.py();
    match py.get_type::<PyInt>().call1((object,)) {
        Ok(rounded) if object.eq(&rounded).unwrap_or(false) => whole_number(&rounded),
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Err(BadNumber::NotANumber),
        _ => Err(BadNumber::NotWhole),
    }
}
