//! A reader of the binary format, written from `docs/table-binary.md`. It shares no code with the
//! writer.

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Stored {
    /// An integer, or a float's bits.
    Number(i64),
    Text(String),
}

pub(super) struct Reader<'a>(pub(super) &'a [u8]);

impl Reader<'_> {
    fn bytes(&mut self, count: usize) -> Vec<u8> {
        self.0.split_off(..count).unwrap().to_vec()
    }

    fn byte(&mut self) -> u8 {
        self.bytes(1)[0]
    }

    fn fixed(&mut self, count: usize) -> u64 {
        self.bytes(count).iter().rev().fold(0, |sum, &byte| sum * 256 + u64::from(byte))
    }

    fn zigzag(&mut self) -> i64 {
        let (mut folded, mut weight) = (0_i128, 1);
        loop {
            let byte = i128::from(self.byte());
            folded += byte % 128 * weight;
            weight *= 128;
            if byte < 128 {
                return i64::try_from(if folded % 2 == 0 { folded / 2 } else { -(folded + 1) / 2 })
                    .unwrap();
            }
        }
    }

    fn count(&mut self) -> usize {
        self.zigzag().try_into().unwrap()
    }

    fn integers(&mut self, encoding: u8, count: usize) -> Vec<i64> {
        let mut all = Vec::new();
        match encoding {
            1 => all.extend((0..count).map(|_| self.zigzag())),
            3 => {
                while all.len() < count {
                    let (length, value) = (self.count(), self.zigzag());
                    all.extend(vec![value; length]);
                }
            }
            2 | 4 if count == 0 => {}
            2 | 4 => {
                let mut value = i32::try_from(self.zigzag()).unwrap();
                all.push(value.into());
                for step in self.integers(encoding - 1, count - 1) {
                    value = value.wrapping_add(step.try_into().unwrap());
                    all.push(value.into());
                }
            }
            _ => panic!("{encoding} is no encoding of integers"),
        }
        assert_eq!(all.len(), count);
        all
    }

    fn bits(&mut self, count: usize) -> Vec<bool> {
        let bytes = match self.byte() {
            0 => self.bytes(count.div_ceil(8)),
            inner => self
                .integers(inner, count.div_ceil(8))
                .iter()
                .map(|&it| it.try_into().unwrap())
                .collect(),
        };
        (0..count).map(|bit| bytes[bit / 8] & (1 << (bit % 8)) != 0).collect()
    }

    fn plain(&mut self, element: u8) -> Stored {
        Stored::Number(match element {
            0 => self.zigzag(),
            1 => self.byte().into(),
            2 => (self.fixed(4) as i32).into(),
            4 => self.fixed(4) as i64,
            3 | 5 => self.fixed(8) as i64,
            _ => {
                let length = self.count();
                return Stored::Text(String::from_utf8(self.bytes(length)).unwrap());
            }
        })
    }

    fn prefix_list(&mut self) -> Vec<String> {
        let mut list: Vec<String> = Vec::new();
        for _ in 0..self.count() {
            let (shared, rest) = (self.count(), self.count());
            let start = &list.last().map_or("", |it| it).as_bytes()[..shared];
            list.push(String::from_utf8([start, &self.bytes(rest)].concat()).unwrap());
        }
        assert!(list.is_sorted_by(|a, b| a < b));
        list
    }

    pub(super) fn values(&mut self, element: u8, encoding: u8, count: usize) -> Vec<Stored> {
        let entries: Vec<Stored> = match encoding {
            0 => return (0..count).map(|_| self.plain(element)).collect(),
            1..=4 => {
                return self.integers(encoding, count).into_iter().map(Stored::Number).collect();
            }
            5 | 6 => (0..self.count()).map(|_| self.plain(element)).collect(),
            7 | 8 => self.prefix_list().into_iter().map(Stored::Text).collect(),
            10 => {
                let inner = self.byte();
                let bits = |whole: i64| match element {
                    4 => (whole as f32).to_bits().into(),
                    _ => (whole as f64).to_bits() as i64,
                };
                return self
                    .integers(inner, count)
                    .into_iter()
                    .map(bits)
                    .map(Stored::Number)
                    .collect();
            }
            11 | 12 => {
                let pieces = self.prefix_list();
                let joined =
                    |this: &mut Self| (0..this.count()).map(|_| &*pieces[this.count()]).collect();
                (0..self.count()).map(|_| Stored::Text(joined(self))).collect()
            }
            13 => {
                let (width, least) = (usize::from(self.byte()), i128::from(self.zigzag()));
                let offset = |bits: &[bool]| {
                    bits.iter().rev().fold(0, |sum, &bit| sum * 2 + i128::from(bit))
                };
                let bits = self.bits(count * width);
                return bits
                    .chunks(width)
                    .map(|it| Stored::Number((least + offset(it)).try_into().unwrap()))
                    .collect();
            }
            _ => panic!("there is no encoding {encoding}"),
        };
        let indexes = self.integers(if [6, 8, 12].contains(&encoding) { 3 } else { 1 }, count);
        indexes.into_iter().map(|index| entries[index as usize].clone()).collect()
    }

    pub(super) fn arrays(&mut self, element: u8, encoding: u8, rows: usize) -> Vec<Vec<Stored>> {
        if encoding == 0 {
            let row = |this: &mut Self| (0..this.count()).map(|_| this.plain(element)).collect();
            return (0..rows).map(|_| row(self)).collect();
        }
        assert_eq!(encoding, 9);
        let (of_elements, of_lengths) = (self.byte(), self.byte());
        let lengths = self.integers(if of_lengths == 0 { 1 } else { of_lengths }, rows);
        let mut all =
            self.values(element, of_elements, lengths.iter().sum::<i64>() as usize).into_iter();
        lengths.into_iter().map(|length| all.by_ref().take(length as usize).collect()).collect()
    }

    /// Each column as `tag type: rows`. The type is in hexadecimal, and `-` marks an absent value,
    /// followed by what is stored for it.
    pub(super) fn file(&mut self) -> Vec<String> {
        assert_eq!(self.bytes(42), [&b"TCB\0\x6b\0\0\0"[..], &[0; 30], b"TCB\0"].concat());
        let (rows, columns) = (self.count(), self.count());
        let headers: Vec<_> =
            (0..columns).map(|_| (self.count(), self.byte(), self.byte(), self.fixed(4))).collect();
        let columns = headers.into_iter().map(|(tag, kind, encoding, length)| {
            let block = self.bytes(length as usize);
            format!("{tag} {kind:02x}: {}", Reader(&block).column(kind, encoding, rows).join(" "))
        });
        let columns = columns.collect();
        assert!(self.0.is_empty());
        columns
    }

    fn column(&mut self, kind: u8, encoding: u8, rows: usize) -> Vec<String> {
        let element = kind & 15;
        let show = |value: Stored| match (value, element) {
            (Stored::Text(text), _) => format!("'{text}'"),
            (Stored::Number(bits), 4) => f32::from_bits(bits as u32).to_string(),
            (Stored::Number(bits), 5) => f64::from_bits(bits as u64).to_string(),
            (Stored::Number(number), _) => number.to_string(),
        };
        let mark = |is_present: Option<bool>| if is_present == Some(false) { "-" } else { "" };
        let mut present = if kind & 0x40 != 0 { self.bits(rows) } else { Vec::new() }.into_iter();
        let total = (kind & 0x80 != 0).then(|| self.count());
        let mut elements = total.map(|total| self.bits(total)).unwrap_or_default().into_iter();
        let shown: Vec<String> = if kind & 0x10 == 0 {
            self.values(element, encoding, rows).into_iter().map(show).collect()
        } else {
            let mut each = |value| format!("{}{}", mark(elements.next()), show(value));
            let row = |row: Vec<_>| {
                format!("[{}]", Vec::from_iter(row.into_iter().map(&mut each)).join(","))
            };
            self.arrays(element, encoding, rows).into_iter().map(row).collect()
        };
        assert!(self.0.is_empty() && elements.next().is_none());
        shown.into_iter().map(|row| format!("{}{row}", mark(present.next()))).collect()
    }
}
