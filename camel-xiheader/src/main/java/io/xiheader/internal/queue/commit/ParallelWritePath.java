// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.Acceptance;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.Transition;
import io.xiheader.internal.queue.store.WritePath;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The write path of a shared store: three group commits side by side, each on its own connection. So senders do not
 * wait for claims, and neither senders nor deliveries wait for uploads, operators or the purge.
 */
final class ParallelWritePath implements WritePath {
    private final GroupCommitter arrivals;
    private final GroupCommitter deliveries;
    private final GroupCommitter others;

    ParallelWritePath(WriteParts parts) {
        this.arrivals = new GroupCommitter(parts, new AcceptCycle(parts));
        this.deliveries = new GroupCommitter(parts, new CommitCycle(parts));
        this.others = new GroupCommitter(parts, new JobCycle(parts));
    }

    @Override
    public Acceptance accept(EncodedMessage message) {
        return arrivals.accept(message);
    }

    @Override
    public <T> T write(Work<T> work) {
        return others.write(work);
    }

    @Override
    public Transactor dispatching() {
        return deliveries;
    }

    @Override
    public void submit(Transition transition) {
        deliveries.submit(transition);
    }

    /** While there is a problem, the engine posts work to find out whether it is over. That must try every connection. */
    @Override
    public <T> CompletableFuture<T> post(Work<T> work) {
        arrivals.probe();
        others.probe();
        return deliveries.post(work);
    }

    @Override
    public void hurry() {
        deliveries.hurry();
    }

    @Override
    public void reload() {
        deliveries.reload();
    }

    @Override
    public void flush() {
        arrivals.flush();
        others.flush();
        deliveries.flush();
        deliveries.flush(); // claims the heads of sequences that the first commit has found
    }

    @Override
    public @Nullable String problem() {
        return Stream.of(arrivals, deliveries, others)
                .flatMap(committer -> Stream.ofNullable(committer.problem()))
                .findFirst()
                .orElse(null);
    }

    @Override
    public boolean isResting() {
        return deliveries.isResting();
    }

    @Override
    public Map<String, Runnable> writers() {
        return Map.of("writer", others::runWriter, "accepting", arrivals::runWriter, "claiming", deliveries::runWriter);
    }

    @Override
    public void close(@Nullable Work<?> last) {
        arrivals.close(null);
        others.close(null);
        deliveries.close(last);
    }
}
