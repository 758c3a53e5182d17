using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Maps, mods and other files that every peer needs.
    public sealed unsafe partial class Session
    {
        private static readonly Step<ContentInfo> ContentStep = NextContent;

        /// <summary>The items that the host has listed.</summary>
        public Sequence<ContentInfo> Content => new Sequence<ContentInfo>(this, ContentStep);

        /// <summary>
        /// Host, in the lobby: lists what every peer needs. Each peer, the host too, then gets a
        /// <c>ContentWanted</c> event for each item.
        /// </summary>
        public void SetContent(ReadOnlySpan<ContentName> items)
        {
            using var session = handle.Enter();
            nuint count = (nuint)items.Length;
            fixed (ContentName* first = &items.Start())
                Check(session, lstep_set_content(session, (lstep_content*)first, count));
        }

        /// <summary>Answers <c>ContentWanted</c> with the game's own copy.</summary>
        public void GiveContent(ContentName name, ReadOnlySpan<byte> bytes)
        {
            using var session = handle.Enter();
            lstep_content raw = name.Raw;
            fixed (byte* first = &bytes.Start())
                Check(session, lstep_give_content(session, &raw, first, (nuint)bytes.Length));
        }

        /// <summary>
        /// Answers <c>ContentWanted</c> by fetching the item from the peers that have it.
        /// </summary>
        public void FetchContent(ContentName name)
        {
            using var session = handle.Enter();
            lstep_content raw = name.Raw;
            Check(session, lstep_fetch_content(session, &raw));
        }

        /// <summary>
        /// A copy of the bytes of an item that is <see cref="ContentState.Ready"/>.
        /// </summary>
        public byte[] ReadContent(int index)
        {
            using var session = handle.Enter();
            var raw = new lstep_content_info { size = (uint)sizeof(lstep_content_info) };
            uint at = Arguments.NotNegative(index, nameof(index));
            Check(session, lstep_get_content(session, at, &raw));
            if (raw.bytes == null)
                throw new LockstepException(Result.State, $"content item {index} is not ready");
            int count = checked((int)raw.content.byte_count);
            return new ReadOnlySpan<byte>(raw.bytes, count).ToArray();
        }

        private static bool NextContent(Session owner, ref ulong index, out ContentInfo item)
        {
            using var session = owner.handle.Enter();
            var raw = new lstep_content_info { size = (uint)sizeof(lstep_content_info) };
            bool isFound = IsFound(session, lstep_get_content(session, (uint)index++, &raw));
            item = new ContentInfo(raw);
            return isFound;
        }
    }
}
