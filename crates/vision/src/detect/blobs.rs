//! Joins dark pixels into blobs, a run at a time.

/// A blob is passed over unless its bounding box is this many pixels each way.
const LEAST_SIDE: u16 = 6;
const SMALL: u32 = u32::MAX;

/// The columns `start..end` of one row.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u16,
    pub end: u16,
}

/// The outermost dark pixels of each row of a blob.
pub(super) struct Blob<'a> {
    pub top: u16,
    pub rows: &'a [Span],
}

struct Run {
    span: Span,
    row: u16,
    /// The lowest row known to be joined to this run.
    bottom: u16,
    /// An earlier run of the same blob, or this one.
    parent: u32,
}

#[derive(Default)]
pub(super) struct Blobs {
    runs: Vec<Run>,
    /// Where the last row begins in `runs`.
    last_row: usize,
    rows: u16,
    /// The columns at which the current row changes between light and dark.
    changes: Vec<u16>,
    spans: Vec<Span>,
    /// Each tall blob's top row, and its place in `spans`.
    tall: Vec<(u16, std::ops::Range<usize>)>,
}

impl Blobs {
    pub(super) fn clear(&mut self) {
        self.runs.clear();
        (self.last_row, self.rows) = (0, 0);
    }

    pub(super) fn add_row(&mut self, marks: &[u64]) {
        self.changes.clear();
        let mut carry = 0;
        for (index, &word) in marks.iter().enumerate() {
            let mut changes = word ^ (word << 1 | carry);
            carry = word >> 63;
            while changes != 0 {
                self.changes
                    .push(64 * index as u16 + changes.trailing_zeros() as u16);
                changes &= changes - 1;
            }
        }
        let (mut above, row_start, row) = (self.last_row, self.runs.len(), self.rows);
        for &[start, end] in self.changes.as_chunks().0 {
            while above < row_start && self.runs[above].span.end <= start {
                above += 1;
            }
            let own = self.runs.len() as u32;
            let mut parent = own;
            let mut touching = above;
            while touching < row_start && self.runs[touching].span.start < end {
                let other = root(&mut self.runs, touching as u32);
                if parent != own {
                    self.runs[parent.max(other) as usize].parent = parent.min(other);
                }
                parent = parent.min(other);
                touching += 1;
            }
            self.runs.push(Run {
                span: Span { start, end },
                row,
                bottom: row,
                parent,
            });
            self.runs[parent as usize].bottom = row;
        }
        (self.last_row, self.rows) = (row_start, row + 1);
    }

    pub(super) fn finish(&mut self) -> impl Iterator<Item = Blob<'_>> {
        self.spans.clear();
        self.tall.clear();
        // Parents come first, so one pass can replace each `parent` by the run's place in `spans`.
        for index in 0..self.runs.len() {
            let run = &self.runs[index];
            let parent = &self.runs[run.parent as usize];
            let place = if run.parent as usize != index {
                parent.parent.saturating_add((run.row - parent.row).into())
            } else if run.bottom - run.row + 1 >= LEAST_SIDE {
                let place = self.spans.len();
                let end = place + usize::from(run.bottom - run.row + 1);
                let empty = Span {
                    start: u16::MAX,
                    end: 0,
                };
                self.spans.resize(end, empty);
                self.tall.push((run.row, place..end));
                place as u32
            } else {
                SMALL
            };
            if let Some(span) = self.spans.get_mut(place as usize) {
                span.start = span.start.min(run.span.start);
                span.end = span.end.max(run.span.end);
            }
            self.runs[index].parent = place;
        }
        let blobs = self.tall.iter().map(|(top, places)| Blob {
            top: *top,
            rows: &self.spans[places.clone()],
        });
        blobs.filter(|blob| {
            blob.rows
                .iter()
                .any(|row| row.end - row.start >= LEAST_SIDE)
        })
    }
}

fn root(runs: &mut [Run], mut index: u32) -> u32 {
    loop {
        let parent = runs[index as usize].parent;
        if parent == index {
            return index;
        }
        let grandparent = runs[parent as usize].parent;
        runs[index as usize].parent = grandparent;
        index = grandparent;
    }
}
