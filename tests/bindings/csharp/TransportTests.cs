using System;
using System.IO;
using System.Linq;
using System.Threading;
using static Lockstep.Tests.Checks;

namespace Lockstep.Tests
{
    internal static class TransportTests
    {
        public static void PeersTalkFromTheNetworkThread() => Talk(SessionFlags.None);

        public static void PeersTalkWithNoThread() => Talk(SessionFlags.NoThread);

        public static void AUdpTransportTakesIpAddresses()
        {
            static byte[] Address(byte last) =>
                Bytes(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 10, 0, 0, last, 1, 0);
            using var network = new Network();
            using Session host = Open(network.Add(Address(1)));
            using Session guest = Open(network.Add(Address(2)));
            host.Host();
            guest.Join("10.0.0.1:256");
            Await(guest, SessionEventType.Joined, host);
            Equal("10.0.0.2:256", guest.OwnAddresses.Single());
        }

        public static void WhatATransportThrowsComesFromPoll()
        {
            foreach (SessionFlags flags in new[] { SessionFlags.None, SessionFlags.NoThread })
            {
                var cause = new IOException("unplugged");
                Equal(cause, FailureOf(flags, _ => throw cause));
            }
        }

        // Each frame comes only after another failure, as a game's frames would.
        public static void ATransportThatAlwaysThrowsKeepsNoEventBack()
        {
            using var network = new Network();
            Mailbox mailbox = network.Add(1);
            int calls = 0, seen = 0, failures = 0;
            mailbox.OnReceive = () =>
            {
                Interlocked.Increment(ref calls);
                throw new IOException("unplugged");
            };
            using Session session = Open(mailbox);
            session.Host();
            bool hasJoined = false;
            for (int frame = 0; frame < 4; frame++, seen = Volatile.Read(ref calls))
            {
                Until(() =>
                {
                    mailbox.Wake();
                    return Volatile.Read(ref calls) > seen + 1;
                });
                try
                {
                    while (session.Poll(out SessionEvent e))
                        hasJoined |= e.Type == SessionEventType.Joined;
                }
                catch (LockstepException)
                {
                    failures++;
                }
            }
            Equal((true, 2), (hasJoined, failures));
        }

        public static void AMessageToNoPeersReachesNobody()
        {
            using var network = new Network();
            Mailbox hosts = network.Add(1);
            using Session host = Open(hosts), guest = Open(network.Add(2));
            host.Host();
            guest.Join(hosts.Address);
            Await(guest, SessionEventType.Joined, host);
            guest.Send(Bytes(1), Array.Empty<uint>());
            guest.Send(Bytes(2), new[] { host.Self });
            Equal(2, Await(host, SessionEventType.Message, guest).Message.Bytes.First());
        }

        public static void ATransportCannotCallItsSession()
        {
            foreach (SessionFlags flags in new[] { SessionFlags.None, SessionFlags.NoThread })
            {
                const string Refusal = "A transport may not call the library.";
                Equal(Refusal, FailureOf(flags, session => session.Poll(out _)).Message);
                Equal(Refusal, FailureOf(flags, session => session.Dispose()).Message);
            }
        }

        public static void ACountPastTheBufferIsRefused()
        {
            using var network = new Network();
            Mailbox mailbox = network.Add(1);
            mailbox.FalseCount = 1 << 30;
            using Session session = Open(mailbox, SessionFlags.NoThread);
            session.Host();
            LockstepException failure = Refused(Result.Net, () => Until(() => false, session));
            True(failure.InnerException is ArgumentOutOfRangeException);
        }

        // On a thread of its own, as Mono takes anything on a stack for a reference.
        public static void AForgottenSessionIsClosedAndLetsItsTransportGo()
        {
            var transport = new WeakReference(null);
            var forgetful = new Thread(() =>
            {
                Mailbox mailbox = new Network().Add(1);
                transport.Target = mailbox;
                Open(mailbox).Host();
            });
            forgetful.Start();
            forgetful.Join();
            Until(() =>
            {
                Collect();
                return !transport.IsAlive;
            });
        }

        // The process must still be able to exit while the network thread calls its transport.
        internal static void LeaveASessionOpen()
        {
            Mailbox mailbox = new Network().Add(1);
            Session session = Open(mailbox);
            int calls = 0;
            mailbox.OnReceive = () =>
            {
                GC.KeepAlive(session);
                Interlocked.Increment(ref calls);
                try
                {
                    Thread.Sleep(20); // So that the end is likely to find the thread here.
                }
                catch (ThreadAbortException) when (!AppDomain.CurrentDomain.IsDefaultAppDomain())
                {
                    Environment.FailFast("The network thread was aborted inside C's frames.");
                }
            };
            session.Join(new TransportAddress(Bytes(2)));
            Until(() => Volatile.Read(ref calls) > 2);
            mailbox.Wake();
            int seen = Volatile.Read(ref calls);
            Until(() => Volatile.Read(ref calls) > seen);
        }

        // As Unity does when it reloads scripts. Only Mono has domains.
        internal static void UnloadDomainsWithOpenSessions()
        {
            for (int i = 0; i < 5; i++)
            {
                AppDomain domain = AppDomain.CreateDomain("scripts");
                string program = typeof(TransportTests).Assembly.Location;
                Equal(0, domain.ExecuteAssembly(program, "abandon".Split()));
                AppDomain.Unload(domain);
                Collect();
            }
        }

        private static Session Open(Mailbox mailbox, SessionFlags flags = 0) => new Session(
            new() { Flags = flags, Transport = mailbox, SilenceMs = 20_000, JoinMs = 60_000 });

        private static void Talk(SessionFlags flags)
        {
            using var network = new Network();
            Mailbox hosts = network.Add(0xab, 1);
            using Session host = Open(hosts, flags), guest = Open(network.Add(2), flags);
            host.Host();
            guest.Join(hosts.Address);
            Await(guest, SessionEventType.Joined, host);
            Collect(); // It must be able to stop the network threads.
            byte[] message = Enumerable.Range(0, 4000).Select(i => (byte)i).ToArray();
            guest.Send(message);
            Same(message, Await(host, SessionEventType.Message, guest).Message.Bytes.ToArray());
            PathInfo path = guest.GetPath(host.Self);
            Equal((PathKind.Transport, "ab01"), (path.Kind, hosts.Address.ToString()));
            True(path.Address.Contains("ab01"));
        }

        // It also checks that the session goes on working.
        private static Exception FailureOf(SessionFlags flags, Action<Session> inCallback)
        {
            using var network = new Network();
            Mailbox mailbox = network.Add(1);
            using Session session = Open(mailbox, flags), guest = Open(network.Add(2), flags);
            session.Host();
            mailbox.OnReceive = () =>
            {
                mailbox.OnReceive = null;
                inCallback(session);
            };
            guest.Join(mailbox.Address);
            var failure = Refused(Result.Net, () => Until(() => false, guest, session));
            Until(() => guest.Self != Session.NoPeer, guest, session);
            return failure.InnerException;
        }
    }
}
