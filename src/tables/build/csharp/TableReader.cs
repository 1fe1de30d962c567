namespace GameData.Runtime
{
    // Inside the namespace, these win over a table or an enum of the same name.
    using global::System;
    using global::System.Collections.Generic;
    using global::System.IO;
    using global::System.Linq;
    using global::System.Text;

    /// <summary>How a single value is stored. The numbers are the format's.</summary>
    enum Element { Enum, Bool, I32, I64, F32, F64, String }

    /// <summary>Opens each table's file in the chosen row set.</summary>
    sealed class Source
    {
        readonly Func<string, byte[]> read;
        readonly string rowSet;

        public Source(Func<string, byte[]> read, string rowSet, params string[] known)
        {
            this.read = read;
            if (string.IsNullOrEmpty(rowSet)) return;
            string wanted = rowSet.Replace("_", "");
            this.rowSet = known.FirstOrDefault(set => set.Equals(wanted, StringComparison.OrdinalIgnoreCase))
                ?? throw new ArgumentException($"no table has the row set {rowSet}", nameof(rowSet));
        }

        public TableReader Open(string file, params (string Name, string File)[] sets)
        {
            file = sets.FirstOrDefault(set => set.Name == rowSet).File ?? file;
            return new TableReader(file, read(file) ?? throw new FileNotFoundException($"{file} is missing", file));
        }
    }

    /// <summary>The rows by one key.</summary>
    sealed class Index<TKey, TRecord> where TRecord : class
    {
        readonly Dictionary<TKey, TRecord> records = new Dictionary<TKey, TRecord>();
        readonly string table;

        public Index(string table) { this.table = table; }

        public void Add(TKey key, TRecord record)
        {
            // Data from before the key's column was added has the same empty key in every row.
            if (!records.ContainsKey(key)) records.Add(key, record);
        }

        public TRecord Find(TKey key) => key != null && records.TryGetValue(key, out TRecord record) ? record : null;

        public TRecord Get(TKey key) => Find(key) ?? throw new KeyNotFoundException($"{table} has no row {key}");
    }

    /// <summary>One binary file. A column is decoded only when it is asked for.</summary>
    sealed class TableReader
    {
        const uint Signature = 0x00424354;
        const uint Version = 107;
        const int ReservedBytes = 30;

        readonly string name;
        readonly Dictionary<int, (byte Type, byte Encoding, Block Block)> columns =
            new Dictionary<int, (byte, byte, Block)>();

        public int Rows { get; }

        public TableReader(string name, byte[] bytes)
        {
            this.name = name;
            var file = new Block(name, bytes, 0, bytes.Length);
            file.Demand(bytes.Length >= 4 && file.Fixed(4) == Signature, "it is not a table");
            ulong version = file.Fixed(4);
            file.Demand(version == Version, $"it is version {version}, and only {Version} can be read");
            file.Demand(file.Bytes(ReservedBytes).All(each => each == 0), "it is encrypted or signed");
            file.Demand(file.Fixed(4) == Signature, "its header is damaged");
            Rows = file.Count();
            var headers = file.Many(file.Count(), () => (
                Tag: (int)file.Integer(), Type: file.Byte(), Encoding: file.Byte(), Length: (long)file.Fixed(4)));
            foreach (var header in headers)
            {
                file.Demand(!columns.ContainsKey(header.Tag), $"it has the tag {header.Tag} twice");
                columns.Add(header.Tag, (header.Type, header.Encoding, file.Take(header.Length)));
            }
            file.Demand(file.IsEmpty, "its lengths do not add up");
        }

        public Column Read(int tag, string field, Element wanted, bool isArray)
        {
            if (!columns.TryGetValue(tag, out var stored)) return Column.Missing;
            Block block = stored.Block;
            block.Name = $"{name}, field {field}";
            var element = (Element)(stored.Type & 0x0f);
            bool isWidened = element == Element.Enum && (wanted == Element.I32 || wanted == Element.I64)
                || element == Element.I32 && (wanted == Element.I64 || wanted == Element.F64)
                || element == Element.F32 && wanted == Element.F64;
            int kind = stored.Type >> 4 & 3;
            block.Demand((element == wanted || isWidened) && kind == (isArray ? 1 : 0),
                $"it is stored as {element}{(kind == 0 ? "" : "[]")}, and the code wants {wanted}{(isArray ? "[]" : "")}");
            return new Column(block, Rows, element, stored.Type, stored.Encoding);
        }
    }

    /// <summary>A decoded column. What it does not have reads as 0 or as empty.</summary>
    sealed class Column
    {
        public static readonly Column Missing = new Column();

        readonly string name;
        readonly Element element;
        readonly byte[] presentRows, presentElements;
        /// <summary>For arrays, where each row's elements start, and where the last end.</summary>
        readonly int[] starts;
        /// <summary>The values, unless they are strings. A float is its bits as a double.</summary>
        readonly List<long> numbers = new List<long>();
        readonly List<string> texts = new List<string>();

        Column() { }

        public Column(Block block, int rows, Element element, byte type, byte encoding)
        {
            name = block.Name;
            this.element = element;
            if ((type & 0x40) != 0) presentRows = block.Bits(rows);
            int flags = (type & 0x80) != 0 ? block.Count() : -1;
            if (flags >= 0) presentElements = block.Bits(flags);
            if ((type & 0x10) == 0)
            {
                Decode(block, encoding, rows);
            }
            else
            {
                block.Demand(encoding == 0 || encoding == 9, $"{encoding} is no encoding of arrays");
                byte ofElements = encoding == 9 ? block.Byte() : (byte)0;
                long[] lengths = null;
                if (encoding == 9)
                {
                    byte ofLengths = block.Byte();
                    block.Demand(ofLengths == 0 || ofLengths == 3, $"{ofLengths} is no encoding of lengths");
                    lengths = block.Integers(Math.Max((int)ofLengths, 1), rows);
                }
                starts = new int[rows + 1];
                for (int row = 0; row < rows; row++)
                {
                    int length = block.InRange(lengths != null ? lengths[row] : block.Integer());
                    starts[row + 1] = block.InRange((long)starts[row] + length);
                    if (lengths == null) Decode(block, 0, length);
                }
                if (lengths != null) Decode(block, ofElements, starts[rows]);
            }
            block.Demand(block.IsEmpty && (flags < 0 || flags == Total), "its lengths do not add up");
        }

        int Total => numbers.Count + texts.Count;

        bool IsFloat => element == Element.F32 || element == Element.F64;

        void Decode(Block block, int encoding, int count)
        {
            bool isText = element == Element.String;
            bool applies = encoding == 0
                || encoding <= 4 && element == Element.I32
                || encoding == 3 && element <= Element.Bool
                || (encoding == 5 || encoding == 6) && element >= Element.I64
                || (encoding == 7 || encoding == 8 || encoding == 11 || encoding == 12) && isText
                || encoding == 10 && IsFloat
                || encoding == 13 && element <= Element.I64;
            block.Demand(applies, $"{encoding} is no encoding of {element}");
            // Of each pair of dictionary encodings, the even one has runs of indexes.
            int ofIndexes = encoding % 2 == 0 ? 3 : 1;
            if (isText && encoding == 0) texts.AddRange(block.Many(count, block.Text));
            else if (isText) texts.AddRange(block.Pick(Dictionary(block, encoding), ofIndexes, count));
            else if (encoding == 0) numbers.AddRange(block.Many(count, () => Plain(block)));
            else if (encoding <= 4) numbers.AddRange(block.Integers(encoding, count));
            else if (encoding == 13) numbers.AddRange(block.Packed(count));
            else if (encoding == 10) numbers.AddRange(block.Integers(block.Byte(), count).Select(whole => BitConverter.DoubleToInt64Bits(whole)));
            else numbers.AddRange(block.Pick(block.Many(block.Count(), () => Plain(block)), ofIndexes, count));
        }

        static string[] Dictionary(Block block, int encoding)
        {
            if (encoding <= 6) return block.Many(block.Count(), block.Text);
            string[] list = block.PrefixList();
            if (encoding <= 8) return list;
            return block.Many(block.Count(), () => string.Concat(block.Pick(list, 1, block.Count())));
        }

        long Plain(Block block)
        {
            switch (element)
            {
                case Element.Enum: return block.Integer();
                case Element.Bool: return block.Byte();
                case Element.I32: return unchecked((int)block.Fixed(4));
                case Element.F32:
                    float single = BitConverter.ToSingle(BitConverter.GetBytes((uint)block.Fixed(4)), 0);
                    return BitConverter.DoubleToInt64Bits(single);
                default: return unchecked((long)block.Fixed(8));
            }
        }

        int Length(int row) => starts == null ? 0 : starts[row + 1] - starts[row];

        /// <summary>Where a value is among all the column's, or -1.</summary>
        int Find(int row, int i) => starts == null ? (row < Total ? row : -1) : i < Length(row) ? starts[row] + i : -1;

        static bool IsSet(byte[] bits, int at) => bits == null || (bits[at >> 3] >> (at & 7) & 1) != 0;

        public bool Has(int row) => this != Missing && IsSet(presentRows, row);

        public bool Has(int row, int i) => Find(row, i) >= 0 && IsSet(presentElements, Find(row, i));

        public string String(int row, int i = 0) => Find(row, i) < 0 ? "" : texts[Find(row, i)];

        public long Long(int row, int i = 0) => Find(row, i) < 0 ? 0 : numbers[Find(row, i)];

        public ulong Ulong(int row, int i = 0) => unchecked((ulong)Long(row, i));

        public int Int(int row, int i = 0) => unchecked((int)Long(row, i));

        public bool Bool(int row, int i = 0) => Long(row, i) != 0;

        public double Double(int row, int i = 0) => IsFloat ? BitConverter.Int64BitsToDouble(Long(row, i)) : Long(row, i);

        public float Float(int row, int i = 0) => (float)Double(row, i);

        /// <summary>Null for a `$type` of 0, which is absence. Any other number is from newer data.</summary>
        public T NoVariant<T>(int number) where T : class =>
            number == 0 ? (T)null : throw new InvalidDataException($"{name}: this code has no variant {number}");

        /// <summary>A row's array, whose members are in these columns.</summary>
        public static T[] Array<T>(int row, Func<int, T> read, params Column[] columns)
        {
            int length = 0;
            foreach (Column column in columns) length = Math.Max(length, column.Length(row));
            var elements = new T[length];
            for (int i = 0; i < length; i++) elements[i] = read(i);
            return elements;
        }
    }

    /// <summary>A stretch of a file. It checks every count, so damage gives an exception that names it.</summary>
    sealed class Block
    {
        /// <summary>No file has more values, so a damaged count cannot ask for more memory.</summary>
        const int MaxValues = 1 << 24;

        readonly byte[] bytes;
        readonly int end;
        int position;

        public string Name;

        public Block(string name, byte[] bytes, int start, int end)
        {
            Name = name;
            this.bytes = bytes;
            position = start;
            this.end = end;
        }

        public bool IsEmpty => position == end;

        public void Demand(bool condition, string otherwise)
        {
            if (!condition) throw new InvalidDataException($"{Name}: {otherwise}");
        }

        public int InRange(long count)
        {
            Demand(count >= 0 && count <= MaxValues, "a count is out of range");
            return (int)count;
        }

        /// <summary>Moves on, and returns where those bytes start.</summary>
        int Skip(long length)
        {
            Demand(length >= 0 && length <= end - position, "it ends too soon");
            position += (int)length;
            return position - (int)length;
        }

        public Block Take(long length) => new Block(Name, bytes, Skip(length), position);

        public byte Byte() => bytes[Skip(1)];

        public byte[] Bytes(long length)
        {
            int start = Skip(length);
            var copy = new byte[length];
            Buffer.BlockCopy(bytes, start, copy, 0, copy.Length);
            return copy;
        }

        public ulong Fixed(int length)
        {
            ulong value = 0;
            for (int i = 0; i < length; i++) value |= (ulong)Byte() << 8 * i;
            return value;
        }

        /// <summary>A zigzag varint.</summary>
        public long Integer()
        {
            ulong value = 0;
            for (int shift = 0; ; shift += 7)
            {
                Demand(shift < 64, "a number is too long");
                byte next = Byte();
                value |= (ulong)(next & 0x7f) << shift;
                if (next < 0x80) return (long)(value >> 1) ^ -(long)(value & 1);
            }
        }

        public int Count() => InRange(Integer());

        public string Text()
        {
            long length = Integer();
            return Encoding.UTF8.GetString(bytes, Skip(length), (int)length);
        }

        /// <summary>Reads items that take a byte or more each.</summary>
        public T[] Many<T>(int count, Func<T> read)
        {
            Demand(count <= end - position, "it ends too soon");
            var items = new T[count];
            for (int i = 0; i < count; i++) items[i] = read();
            return items;
        }

        /// <summary>Encodings 1 to 4.</summary>
        public long[] Integers(int encoding, int count)
        {
            Demand(encoding >= 1 && encoding <= 4, "integers are in an unknown encoding");
            bool hasDifferences = encoding % 2 == 0;
            var values = new long[count];
            int done = 0;
            if (hasDifferences && count > 0) values[done++] = Integer();
            while (done < count)
            {
                int run = encoding >= 3 ? Count() : 1;
                Demand(run >= 1 && run <= count - done, "a run is out of range");
                for (long value = Integer(); run > 0; run--, done++)
                {
                    values[done] = hasDifferences ? unchecked((int)(values[done - 1] + value)) : value;
                }
            }
            return values;
        }

        /// <summary>The entries that the next indexes name.</summary>
        public T[] Pick<T>(T[] entries, int encoding, int count) =>
            Array.ConvertAll(Integers(encoding, count), index =>
            {
                Demand(index >= 0 && index < entries.Length, "an index is out of range");
                return entries[index];
            });

        /// <summary>A byte stream of this many bits.</summary>
        public byte[] Bits(long count)
        {
            int length = (int)((count + 7) / 8), encoding = Byte();
            return encoding == 0 ? Bytes(length) : Array.ConvertAll(Integers(encoding, length), each => unchecked((byte)each));
        }

        /// <summary>Encoding 13.</summary>
        public long[] Packed(int count)
        {
            int width = Byte();
            Demand(width >= 1 && width <= 64, "a width is out of range");
            long least = Integer();
            byte[] bits = Bits((long)count * width);
            var values = new long[count];
            for (long i = 0, at = 0; i < count; i++)
            {
                long offset = 0;
                for (int bit = 0; bit < width; bit++, at++) offset |= (long)(bits[at >> 3] >> (int)(at & 7) & 1) << bit;
                values[i] = unchecked(least + offset);
            }
            return values;
        }

        public string[] PrefixList()
        {
            var entry = new List<byte>();
            return Many(Count(), () =>
            {
                int shared = Count();
                Demand(shared <= entry.Count, "a prefix is too long");
                entry.RemoveRange(shared, entry.Count - shared);
                entry.AddRange(Bytes(Integer()));
                return Encoding.UTF8.GetString(entry.ToArray());
            });
        }
    }
}
