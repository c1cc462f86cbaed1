//! The mat: its layout, and its picture for a screen or a printer.

use glam::{Vec2, Vec3};
use image::{GrayImage, Luma};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::placed::{GRID, Placed};

/// The width and height of the mat's picture in mat space: an A4 sheet on its side.
pub const SIZE: Vec2 = Vec2::new(0.297, 0.210);

/// Large tags are read from afar and through blur, and small ones from close up and between cards.
///
/// Each code differs in at least 8 bits from the mirror image of every code in the family, so a
/// mirrored camera is never mistaken. Printed mats outlive releases: nothing here may move.
pub(crate) const TAGS: [Placed; 14] = [
    Placed::new(564, -0.1005, -0.057, 0.072),
    Placed::new(532, 0.1005, -0.057, 0.072),
    Placed::new(576, 0.1005, 0.057, 0.072),
    Placed::new(582, -0.1005, 0.057, 0.072),
    Placed::new(504, -0.0295, -0.069, 0.048),
    Placed::new(509, 0.0295, -0.069, 0.048),
    Placed::new(511, -0.0295, 0.0, 0.048),
    Placed::new(512, 0.0295, 0.0, 0.048),
    Placed::new(526, -0.0295, 0.069, 0.048),
    Placed::new(527, 0.0295, 0.069, 0.048),
    Placed::new(524, -0.1245, 0.0, 0.024),
    Placed::new(528, -0.0765, 0.0, 0.024),
    Placed::new(529, 0.0765, 0.0, 0.024),
    Placed::new(534, 0.1245, 0.0, 0.024),
];

pub(crate) fn place_of(id: u16) -> Option<&'static Placed> {
    TAGS.iter().find(|tag| tag.id == id)
}

/// The corners of the picture in mat space: top left, top right, bottom right, bottom left.
pub fn corners() -> [Vec3; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(x, z)| Vec3::new(x * SIZE.x, 0.0, z * SIZE.y))
}

/// The black parts of the white picture, as `[left, top, right, bottom]` in fractions of its size.
///
/// Neighbours overlap, so that antialiasing leaves no seam between them.
pub fn rectangles() -> Vec<[f32; 4]> {
    let mut rectangles = Vec::new();
    for tag in &TAGS {
        let corner = |[x, y]: [usize; 2]| tag.point(x as f32 - 0.5, y as f32 - 0.5) / SIZE + 0.5;
        for (along, across) in [(0, 1), (1, 0)] {
            for line in 1..GRID - 1 {
                let cell = |step: usize, line: usize| [along, across].map(|i| [step, line][i]);
                let mut start = 0;
                for step in 0..GRID {
                    let [x, y] = cell(step, line);
                    if !tag.is_white(x, y) {
                        continue;
                    }
                    if start < step {
                        let (from, to) = (corner(cell(start, line)), corner(cell(step, line + 1)));
                        rectangles.push([from.x, from.y, to.x, to.y]);
                    }
                    start = step + 1;
                }
            }
        }
    }
    rectangles
}

/// The mat, `width` pixels wide. At a multiple of 594 every edge falls between pixels.
pub fn picture(width: u32) -> GrayImage {
    let height = (width as f32 * SIZE.y / SIZE.x).round() as u32;
    let mut picture = GrayImage::from_pixel(width, height, Luma([255]));
    let pixel = |fraction: f32, size: u32| (fraction * size as f32).round() as u32;
    for [left, top, right, bottom] in rectangles() {
        for y in pixel(top, height)..pixel(bottom, height) {
            for x in pixel(left, width)..pixel(right, width) {
                picture.put_pixel(x, y, Luma([0]));
            }
        }
    }
    picture
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

/// One landscape page, with the picture centred and as large as fits.
pub fn pdf(paper: Paper) -> Vec<u8> {
    let page_size = match paper {
        Paper::A4 => SIZE * (72.0 / 0.0254),
        Paper::Letter => Vec2::new(11.0, 8.5) * 72.0,
    };
    let size = SIZE * (page_size / SIZE).min_element();
    let origin = (page_size - size) / 2.0;
    let mut content = Content::new();
    for [left, top, right, bottom] in rectangles() {
        let corner = origin + Vec2::new(left, 1.0 - bottom) * size;
        let extent = Vec2::new(right - left, bottom - top) * size;
        content.rect(corner.x, corner.y, extent.x, extent.y);
    }
    content.fill_nonzero();
    // The caption runs in the gap between two rows of tags, clear of their white borders.
    let caption = origin + Vec2::new(0.32, 0.331) * size;
    content.set_fill_gray(0.45).begin_text();
    content.set_font(Name(b"F"), size.x / 95.0);
    content.next_line(caption.x, caption.y);
    content.show(Str(
        b"PokAR mat. Print at any size, on matt paper, and lay it flat on the table.",
    ));
    content.end_text();

    let [catalog, pages, page, font, stream, info] = [1, 2, 3, 4, 5, 6].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    let mut sheet = pdf.page(page);
    sheet.media_box(Rect::new(0.0, 0.0, page_size.x, page_size.y));
    sheet.parent(pages).contents(stream);
    sheet.resources().fonts().pair(Name(b"F"), font);
    sheet.finish();
    pdf.type1_font(font).base_font(Name(b"Helvetica"));
    pdf.stream(stream, &content.finish());
    pdf.document_info(info).title(TextStr("PokAR mat"));
    pdf.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codes::CODES;
    use crate::detect::orientations;

    #[test]
    fn no_tag_of_the_mat_resembles_a_mirrored_code() {
        for tag in &TAGS {
            for mirrored in &orientations(CODES[usize::from(tag.id)])[4..] {
                let nearest = CODES.iter().map(|code| (code ^ mirrored).count_ones());
                assert!(nearest.min() >= Some(8), "tag {}", tag.id);
            }
        }
    }

    #[test]
    fn every_tag_keeps_its_white_border() {
        for (i, a) in TAGS.iter().enumerate() {
            assert!((a.center.abs() + 5.0 * a.cell).cmple(SIZE / 2.0).all());
            for b in &TAGS[..i] {
                let gap = (a.center - b.center).abs().max_element() - 4.0 * (a.cell + b.cell);
                assert!(gap > a.cell.max(b.cell) - 1e-6, "{} and {}", a.id, b.id);
            }
        }
    }
}
