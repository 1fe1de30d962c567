namespace GameData.Runtime
{
    // Inside the namespace, these win over a table or an enum of the same name.
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Globalization;
    using global::System.IO;
    using global::System.Linq;
    using global::System.Net;
    using global::System.Security.Cryptography;
    using global::System.Text;
    using global::System.Text.RegularExpressions;
    using global::System.Threading;
    using global::System.Threading.Tasks;

    /// <summary>Keeps a folder of binary tables the same as a server's. Any failure leaves the old data.</summary>
    public sealed class TableUpdater
    {
        const string ManifestName = "manifest-binary.json";
        const int MaxManifestBytes = 32 << 20;
        const int Attempts = 3;

        readonly string baseUrl, cache, staging, backup;

        /// <summary>The wait before the second attempt. It doubles before the third.</summary>
        public TimeSpan FirstWait { get; set; } = TimeSpan.FromMilliseconds(500);

        /// <summary>How long the server may stay silent before that counts as a failed connection.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(30);

        /// <param name="baseUrl">Where the server has the binary target's folder.</param>
        /// <param name="cacheFolder">The local copy, which is what `Tables.Load` is given.</param>
        public TableUpdater(string baseUrl, string cacheFolder)
        {
            this.baseUrl = baseUrl.TrimEnd('/') + "/";
            cache = Path.GetFullPath(cacheFolder);
            staging = Path.Combine(cache, ".staging");
            backup = Path.Combine(cache, ".backup");
        }

        /// <summary>Does <see cref="Update"/> on another thread.</summary>
        public Task<IReadOnlyList<string>> UpdateAsync() => Task.Run(() => Update());

        /// <summary>Returns the names of the files that it changed or removed.</summary>
        /// <exception cref="TableUpdateException">It failed, and the folder has the old data.</exception>
        public IReadOnlyList<string> Update()
        {
            try
            {
                Directory.CreateDirectory(cache);
                // A second updater fails here, and does not touch the first one's folders.
                using (new FileStream(Path.Combine(cache, ".lock"), FileMode.OpenOrCreate, FileAccess.Write, FileShare.None))
                {
                    CleanUp();
                    try { return Replace(); }
                    finally { CleanUp(); }
                }
            }
            catch (Exception cause) when (cause is IOException || cause is UnauthorizedAccessException)
            {
                throw new TableUpdateException($"cannot update {cache}: {cause.Message}", cause);
            }
        }

        /// <summary>Puts the old files back if an update stopped halfway, even one that was killed.</summary>
        void CleanUp()
        {
            if (Directory.Exists(backup))
            {
                foreach (string old in Directory.GetFiles(backup))
                {
                    string path = Path.Combine(cache, Path.GetFileName(old));
                    File.Delete(path);
                    // An empty file stands for one that the update added, since no table is empty.
                    if (new FileInfo(old).Length > 0) File.Move(old, path);
                }
                Directory.Delete(backup, true);
            }
            if (Directory.Exists(staging)) Directory.Delete(staging, true);
        }

        IReadOnlyList<string> Replace()
        {
            byte[] manifest = Fetch(ManifestName, MaxManifestBytes);
            List<Item> items = Manifest.Read(manifest);
            Directory.CreateDirectory(staging);
            var changed = new List<string>();
            // The files themselves are compared, so that a damaged one is fetched again.
            foreach (Item item in items.Where(item => !item.Matches(ReadCached(item.Name))))
            {
                byte[] bytes = Fetch(item.Name, item.Size);
                if (!item.Matches(bytes)) throw new TableUpdateException($"{item.Name} is not the file that the manifest lists");
                Stage(item.Name, bytes);
                changed.Add(item.Name);
            }
            byte[] cached = ReadCached(ManifestName);
            if (changed.Count == 0 && cached.SequenceEqual(manifest)) return changed;
            Stage(ManifestName, manifest);
            var kept = new HashSet<string>(items.Select(item => item.Name), StringComparer.OrdinalIgnoreCase);
            changed.AddRange(Listed(cached).Where(name => !kept.Contains(name)));

            Directory.CreateDirectory(backup);
            foreach (string name in changed.Concat(new[] { ManifestName }))
            {
                string path = Path.Combine(cache, name), staged = Path.Combine(staging, name);
                if (Directory.Exists(path)) throw new IOException($"{name} is a folder");
                if (File.Exists(path)) File.Move(path, Path.Combine(backup, name));
                else File.WriteAllBytes(Path.Combine(backup, name), new byte[0]);
                if (File.Exists(staged)) File.Move(staged, path);
            }
            // This one step makes the update final.
            Directory.Move(backup, Path.Combine(staging, ".old"));
            return changed;
        }

        void Stage(string name, byte[] bytes)
        {
            using (var file = File.Create(Path.Combine(staging, name)))
            {
                file.Write(bytes, 0, bytes.Length);
                file.Flush(flushToDisk: true);
            }
        }

        byte[] ReadCached(string name)
        {
            string path = Path.Combine(cache, name);
            return File.Exists(path) ? File.ReadAllBytes(path) : new byte[0];
        }

        /// <summary>The files of the cached manifest. If it is missing or damaged, none are known.</summary>
        static IEnumerable<string> Listed(byte[] manifest)
        {
            try { return Manifest.Read(manifest).Select(item => item.Name); }
            catch (TableUpdateException) { return new string[0]; }
        }

        byte[] Fetch(string name, long limit)
        {
            string url = baseUrl + Uri.EscapeDataString(name);
            TimeSpan wait = FirstWait;
            for (int attempt = 1; ; attempt++, wait += wait)
            {
                try { return Download(url, limit); }
                catch (Exception cause) when (cause is WebException || cause is IOException)
                {
                    using (var response = (cause as WebException)?.Response as HttpWebResponse)
                    {
                        int status = response == null ? 0 : (int)response.StatusCode;
                        bool mayPass = status == 0 || status == 408 || status == 429 || status >= 500;
                        if (!mayPass || attempt == Attempts) throw new TableUpdateException($"cannot fetch {url}: {cause.Message}", cause);
                    }
                }
                Thread.Sleep(wait);
            }
        }

        byte[] Download(string url, long limit)
        {
            // Unlike HttpClient, this needs no reference to another assembly in Unity or Mono.
#if NET6_0_OR_GREATER
#pragma warning disable SYSLIB0014
#endif
            HttpWebRequest request = WebRequest.CreateHttp(url);
            request.Timeout = request.ReadWriteTimeout = (int)Timeout.TotalMilliseconds;
            request.KeepAlive = false;
            request.Headers[HttpRequestHeader.CacheControl] = "no-cache";
            using (WebResponse response = request.GetResponse())
            using (Stream body = response.GetResponseStream())
            {
                var bytes = new MemoryStream();
                var buffer = new byte[1 << 16];
                for (int count; (count = body.Read(buffer, 0, buffer.Length)) > 0;)
                {
                    bytes.Write(buffer, 0, count);
                    if (bytes.Length > limit) throw new TableUpdateException($"{url} is longer than {limit} bytes");
                }
                if (bytes.Length < response.ContentLength) throw new IOException("the connection closed too soon");
                return bytes.ToArray();
            }
        }

        sealed class Item
        {
            public string Name, Hash;
            public long Size;

            public bool Matches(byte[] bytes)
            {
                using (var md5 = MD5.Create())
                {
                    string hash = BitConverter.ToString(md5.ComputeHash(bytes)).Replace("-", "");
                    return bytes.Length == Size && hash.Equals(Hash, StringComparison.OrdinalIgnoreCase);
                }
            }
        }

        /// <summary>Reads a manifest's JSON, since Unity and .NET have no parser in common.</summary>
        sealed class Manifest
        {
            const int Version = 1, MaxDepth = 16;
            static readonly Regex Token = new Regex(@"\G\s*(""(?>[^""\\]+|\\.)*""|[-+.\w]+|\S|\z)");
            /// <summary>A name that leads out of the folder on some system, or to one of Windows's devices.</summary>
            static readonly Regex BadName = new Regex(
                @"^\.|[. ]\z|^\z|[\x00-\x1f/\\:*?""<>|]|^(con|prn|aux|nul|com\d|lpt\d)(\.|\z)", RegexOptions.IgnoreCase);

            Match token;

            public static List<Item> Read(byte[] bytes)
            {
                var parser = new Manifest { token = Token.Match(Encoding.UTF8.GetString(bytes).TrimStart('\ufeff')) };
                object root = parser.Value(0);
                Demand(parser.Skips(""), "is not JSON");
                Demand((Member(root, "Version") as long? ?? Version) == Version, "is of a newer version");
                var listed = Member(root, "Items") as List<object>;
                Demand(listed != null, "has no Items");
                var names = new HashSet<string>(StringComparer.OrdinalIgnoreCase) { ManifestName };
                return listed.ConvertAll(each =>
                {
                    var item = new Item
                    {
                        Name = Member(each, "Name") as string,
                        Hash = Member(each, "Hash") as string,
                        Size = Member(each, "Size") as long? ?? 0,
                    };
                    Demand(item.Name != null && item.Hash != null && item.Size > 0, "has an item without a Name, a Hash or a Size");
                    Demand(!BadName.IsMatch(item.Name) && names.Add(item.Name), $"has a name that cannot be used: {item.Name}");
                    return item;
                });
            }

            static object Member(object owner, string name) =>
                owner is Dictionary<string, object> members && members.TryGetValue(name, out object value) ? value : null;

            static void Demand(bool condition, string otherwise)
            {
                if (!condition) throw new TableUpdateException($"{ManifestName} {otherwise}");
            }

            bool Skips(string text)
            {
                bool isNext = token.Groups[1].Value == text;
                if (isNext) token = token.NextMatch();
                return isNext;
            }

            object Value(int depth)
            {
                string text = token.Groups[1].Value;
                Demand(text != "" && depth < MaxDepth, "is not JSON");
                Skips(text);
                if (text == "{" || text == "[")
                {
                    string end = text == "{" ? "}" : "]";
                    var members = new Dictionary<string, object>();
                    var elements = new List<object>();
                    for (bool isFirst = true; !Skips(end); isFirst = false)
                    {
                        Demand(isFirst || Skips(","), "is not JSON");
                        object first = Value(depth + 1);
                        Demand(text == "[" || first is string && Skips(":"), "is not JSON");
                        if (text == "[") elements.Add(first);
                        else members[(string)first] = Value(depth + 1);
                    }
                    return text == "{" ? (object)members : elements;
                }
                if (text[0] == '"' && text.Length > 1)
                {
                    return Regex.Replace(text.Substring(1, text.Length - 2), @"\\(u[0-9a-fA-F]{4}|.)", Unescape);
                }
                return long.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out long number) ? (object)number : null;
            }

            static string Unescape(Match escape)
            {
                string code = escape.Groups[1].Value;
                if (code.Length > 1) return ((char)Convert.ToInt32(code.Substring(1), 16)).ToString();
                int control = "bfnrt".IndexOf(code[0]);
                return control < 0 ? code : "\b\f\n\r\t"[control].ToString();
            }
        }
    }

    /// <summary>An update failed, and left the old data.</summary>
    public sealed class TableUpdateException : Exception
    {
        public TableUpdateException(string message, Exception cause = null) : base(message, cause) { }
    }
}
