#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Seeway.Core
{
    /// <summary>
    /// Saves one or more worlds with a name for each member, so that another run of the game can load them. Every later release loads the bytes.
    /// </summary>
    /// <remarks>
    /// The format is little-endian: "SWSG", a version of 4 bytes, a count of worlds, the worlds, and 8 bytes of FNV-1a over all that.
    /// A world is a count of members, the members, and a count of bytes with those of <see cref="World.Save"/>; there are none for a world that was not there.
    /// A member is a count of bytes with its name in UTF-8, its id of 8 bytes, and a count of numbers with those of a crowd's agents. Counts and numbers have 4 bytes.
    /// </remarks>
    public static class SavedGame
    {
        const uint Magic = 0x47535753, Version = 1;
        const int HeadSize = 8, ChecksumSize = 8;

        /// <summary>A world may be null, as one that the game has not needed yet. Members that it has never had are left out.</summary>
        public static byte[] Save(params (World? World, IReadOnlyDictionary<string, Member> MembersByName)[] worlds)
        {
            using var stream = new MemoryStream();
            using var writer = new BinaryWriter(stream);
            writer.Write(Magic);
            writer.Write(Version);
            writer.Write(worlds.Length);
            foreach ((World? world, IReadOnlyDictionary<string, Member> members) in worlds)
            {
                List<string> names = new List<string>(members.Keys).FindAll(name => world != null && HomeOf(members[name]) == world);
                names.Sort(StringComparer.Ordinal);
                writer.Write(names.Count);
                foreach (string name in names) WriteMember(writer, name, members[name]);
                WriteBytes(writer, world == null ? default : world.Save());
            }
            writer.Write(Checksum(stream.GetBuffer().AsSpan(0, (int)stream.Length)));
            return stream.ToArray();
        }

        /// <summary>
        /// Gives each world what was saved in the same place of the list, as <see cref="World.Load"/> does, and each member what was saved under its name.
        /// Damaged bytes throw a <see cref="SeewayException"/>, and change no world.
        /// </summary>
        public static void Load(ReadOnlySpan<byte> bytes, params (World? World, IReadOnlyDictionary<string, Member> MembersByName)[] worlds)
        {
            using var reader = new BinaryReader(new MemoryStream(Opened(bytes).ToArray()));
            var saved = new List<SavedWorld>();
            try
            {
                int count = ReadCount(reader, 1);
                if (count != worlds.Length) throw Damaged($"it has {count} worlds, and {worlds.Length} were given to load it into");
                foreach ((_, IReadOnlyDictionary<string, Member> members) in worlds) saved.Add(ReadWorld(reader, members));
            }
            catch (EndOfStreamException)
            {
                throw Damaged("it ends too early");
            }
            for (int i = 0; i < worlds.Length; i++)
            {
                if (worlds[i].World is World world) Rehearse(world, saved[i]);
            }
            for (int i = 0; i < worlds.Length; i++) worlds[i].World?.Load(saved[i].Bytes, saved[i].Members, saved[i].Numbers);
        }

        static World? HomeOf(Member member) => member switch
        {
            WorldBody body => body.Home,
            WorldFog fog => fog.Home,
            _ => member.World,
        };

        static void WriteMember(BinaryWriter writer, string name, Member member)
        {
            WriteBytes(writer, Encoding.UTF8.GetBytes(name));
            writer.Write(member.Id);
            ReadOnlySpan<uint> numbers = member is WorldCrowd crowd ? crowd.Numbers : default;
            writer.Write(numbers.Length);
            foreach (uint number in numbers) writer.Write(number);
        }

        static void WriteBytes(BinaryWriter writer, ReadOnlySpan<byte> bytes)
        {
            writer.Write(bytes.Length);
            writer.Write(bytes);
        }

        /// <summary>What is between the version and the checksum, if both are right.</summary>
        static ReadOnlySpan<byte> Opened(ReadOnlySpan<byte> bytes)
        {
            if (bytes.Length < HeadSize + ChecksumSize || BitConverter.ToUInt32(bytes) != Magic) throw Damaged($"these {bytes.Length} bytes are not one that Seeway saved");
            uint version = BitConverter.ToUInt32(bytes.Slice(sizeof(uint)));
            if (version != Version) throw Damaged($"it has format version {version}, and this release reads version {Version}");
            int end = bytes.Length - ChecksumSize;
            if (BitConverter.ToUInt64(bytes.Slice(end)) != Checksum(bytes.Slice(0, end))) throw Damaged("it is damaged or cut short, since its checksum is wrong");
            return bytes.Slice(HeadSize, end - HeadSize);
        }

        static SavedWorld ReadWorld(BinaryReader reader, IReadOnlyDictionary<string, Member> members)
        {
            var saved = new SavedWorld();
            var claimed = new HashSet<Member>();
            for (int left = ReadCount(reader, 1); left > 0; left--)
            {
                string name = Encoding.UTF8.GetString(reader.ReadBytes(ReadCount(reader, 1)));
                ulong id = reader.ReadUInt64();
                var numbers = new uint[ReadCount(reader, sizeof(uint))];
                for (int i = 0; i < numbers.Length; i++) numbers[i] = reader.ReadUInt32();
                if (!members.TryGetValue(name, out Member? member)) continue;
                if (!claimed.Add(member) || !saved.Members.TryAdd(id, member)) throw Damaged($"the member '{name}' is in it twice");
                if (member is WorldCrowd) saved.Numbers.Add(id, numbers);
            }
            saved.Bytes = reader.ReadBytes(ReadCount(reader, 1));
            return saved;
        }

        static int ReadCount(BinaryReader reader, int itemSize)
        {
            uint count = reader.ReadUInt32();
            return (long)count * itemSize <= reader.BaseStream.Length - reader.BaseStream.Position ? (int)count : throw new EndOfStreamException();
        }

        /// <summary>Tries the bytes on a spare world, so that a real one is not loaded before another is refused. One that was not saved gets the spare's, which knows nothing.</summary>
        static void Rehearse(World world, SavedWorld saved)
        {
            using var spare = new WorldHandle(world.Context, default);
            if (saved.Bytes.Length == 0) saved.Bytes = spare.Save().ToArray();
            else spare.Load(saved.Bytes, new IdChanges());
        }

        static ulong Checksum(ReadOnlySpan<byte> bytes)
        {
            ulong sum = 14695981039346656037;
            foreach (byte next in bytes) sum = unchecked((sum ^ next) * 1099511628211);
            return sum;
        }

        static SeewayException Damaged(string reason) => new SeewayException(Status.ErrorFormat, $"the saved game was not loaded: {reason}");

        sealed class SavedWorld
        {
            public readonly Dictionary<ulong, Member> Members = new Dictionary<ulong, Member>();
            public readonly Dictionary<ulong, uint[]> Numbers = new Dictionary<ulong, uint[]>();
            public byte[] Bytes = Array.Empty<byte>();
        }
    }
}
