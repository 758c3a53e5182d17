using System;
using System.Linq;
using static Lockstep.Tests.Checks;

namespace Lockstep.Tests
{
    internal static class LobbyTests
    {
        public static void PeersSeeEachOtherAndPlay()
        {
            using Session host = Hosting(Loopback("Zo\u00eb"));
            using Session guest = Joined(host, Loopback("guest"));
            host.SetSettings(Bytes(1, 2));
            host.SetPeerData(Bytes(3));
            host.Claim(Side);
            host.SetReady();
            guest.SetReady();
            Until(() => host.Match.UnreadyCount + guest.Match.UnreadyCount == 0, host, guest);
            PeerInfo seen = guest.GetPeer(guest.Match.Host);
            Equal(("Zo\u00eb", Side, (byte)3), (seen.Name, seen.Player, seen.Data.Span.First()));
            True(seen.Flags.HasFlag(PeerFlags.Host | PeerFlags.Coordinator | PeerFlags.Ready));
            Same(new[] { host.Self, guest.Self }, host.Peers.Select(peer => peer.Peer));
            Same(new[] { Side, OtherSide }, guest.Sides.Select(side => side.Player));
            Refused(Result.NotHost, () => guest.Start());
            Refused(Result.Taken, () => guest.Claim(Side));

            host.Start();
            Same(Bytes(1, 2), Await(guest, SessionEventType.Start).Start.Settings.ToArray());
            Await(host, SessionEventType.Start);
            host.Loaded();
            guest.Loaded();
            host.EndTurn(Side, 0);
            Until(() => Await(host, SessionEventType.Waiting, guest).Waiting is var waiting &&
                !waiting.IsLoading && waiting.Players.SequenceEqual(new[] { OtherSide }));
            host.ReopenTurn(Side, 0);
            Equal(0UL, host.GetSide(Side).OpenTurn);
            guest.SetPaused(true);
            PauseInfo pause = Await(host, SessionEventType.Pause, guest).Pause;
            Equal((guest.Self, true, 100U), (pause.By, pause.IsPaused, pause.SpeedPercent));
            host.Send(Bytes(8), new[] { guest.Self });
            Equal(host.Self, Await(guest, SessionEventType.Message, host).Message.From);
            True(guest.Stats.BytesSent > 0 && guest.GetPath(host.Self).Kind == PathKind.Lan);
            host.Finish();
            Until(() => guest.Match.Phase == MatchPhase.Lobby, host, guest);
        }

        public static void TheHostsChoicesTakeEffect()
        {
            using Session host = Hosting(Loopback("host")), guest = Joined(host, Loopback("guest"));
            bool Has(PeerFlags flag) => host.GetPeer(guest.Self).Flags.HasFlag(flag);
            guest.Claim(OtherSide);
            guest.SetReady();
            Until(() => Has(PeerFlags.Ready), host, guest);
            host.ClearReady();
            host.Release(OtherSide);
            host.AllowPause(guest.Self, false);
            host.SetJoinable(false);
            Until(() => !host.Match.IsJoinable, host, guest);
            True(!Has(PeerFlags.Ready) && !Has(PeerFlags.MayPause));
            Equal(SideState.Open, host.GetSide(OtherSide).State);
            host.TransferHost(guest.Self);
            Equal(guest.Self, Await(guest, SessionEventType.Coordinator, host).Roles.Host);
            guest.Appoint(guest.Self);
            Until(() => host.Coordinator == guest.Self, host, guest);
            guest.Kick(host.Self);
            Equal(Result.Kicked, Await(host, SessionEventType.Ended, guest).Notice.Result);
        }

        public static void AStoredIdentityGivesTheSameKey()
        {
            static string KeyOf(Identity identity)
            {
                SessionConfig config = Loopback("host");
                config.Identity = identity;
                using Session host = Hosting(config);
                return Convert.ToBase64String(host.Peers.Single().Key.Span);
            }
            Identity made = Identity.Create();
            Equal(KeyOf(made), KeyOf(new Identity(made.Secret.Span)));
            True(KeyOf(made) != KeyOf(Identity.Create()));
        }

        public static void ContentIsFetchedFromTheHost()
        {
            byte[] map = new byte[300_000];
            new Random(1).NextBytes(map);
            ContentName name = ContentName.Of(map);
            True(name == new ContentName(name.GetHash(), 300_000));
            True(name != ContentName.Of(Bytes(1)));
            using Session host = Hosting(Loopback("host")), guest = Joined(host, Loopback("guest"));
            host.SetContent(new[] { name });
            host.GiveContent(Await(host, SessionEventType.ContentWanted).Content.Name, map);
            Equal(name, Await(guest, SessionEventType.ContentWanted, host).Content.Name);
            Refused(Result.State, () => guest.ReadContent(0));
            guest.FetchContent(name);
            True(Await(guest, SessionEventType.Content, host).ContentBytes.Span.SequenceEqual(map));
            Equal(ContentState.Ready, guest.Content.Single().State);
            True(guest.ReadContent(0).SequenceEqual(map));
        }

        public static void TheBrowserListsAnAnnouncedMatch()
        {
            SessionConfig config = Loopback("announced", SessionFlags.Announce);
            config.Game = Guid.NewGuid().ToString(); // Other runs on this machine announce too.
            using Session host = Hosting(config);
            using var browser = new LanBrowser(config.Game, "127.0.0.1");
            Until(() => browser.Poll().Any(listing => listing.FreeSides == 2), host);
            LanListing found = browser.Poll().Single();
            browser.Dispose();
            Equal(("announced", $"127.0.0.1:{host.Port}"), (found.Name, found.Address));
            True(found.IsCompatible && !found.HasStarted && found.MatchId == host.Match.MatchId);
            Throws<ObjectDisposedException>(() => browser.Poll());
            Refused(Result.Argument, () => _ = new LanBrowser(address: "no address"));
        }

        private static Session Hosting(SessionConfig config)
        {
            var host = new Session(config);
            host.Host();
            host.SetSides(new[] { new MapSide(Side), new MapSide(OtherSide) });
            return host;
        }

        private static Session Joined(Session host, SessionConfig config)
        {
            var guest = new Session(config);
            guest.Join($"127.0.0.1:{host.Port}");
            Await(guest, SessionEventType.Joined, host);
            Until(() => host.Match.PeerCount == 2, host);
            return guest;
        }
    }
}
