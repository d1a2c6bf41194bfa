// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.commit;

import io.xiheader.internal.queue.store.Transition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** What goes into one commit. It takes from what is waiting, up to a size that keeps the commit short. */
final class CommitBatch {
    static final int MAX_BYTES = 4 << 20;

    static final int MAX_SIZE = 256;

    final List<CommitJob<?>> jobs = new ArrayList<>();
    final List<Transition> transitions = new ArrayList<>();

    /** Whether the writer thread commits it, and so is there to end what it leaves open. */
    final boolean onWriter;

    private final Deque<CommitJob<?>> waitingJobs;
    private final Deque<Transition> waitingTransitions;
    private long bytes;

    CommitBatch(Deque<CommitJob<?>> waitingJobs, Deque<Transition> waitingTransitions, boolean onWriter) {
        this.onWriter = onWriter;
        this.waitingJobs = waitingJobs;
        this.waitingTransitions = waitingTransitions;
    }

    /** A batch of exactly these. */
    static CommitBatch of(List<CommitJob<?>> jobs, List<Transition> transitions) {
        CommitBatch batch = new CommitBatch(new ArrayDeque<>(0), new ArrayDeque<>(0), false);
        batch.jobs.addAll(jobs);
        batch.transitions.addAll(transitions);
        return batch;
    }

    int size() {
        return jobs.size() + transitions.size();
    }

    /** Takes what is waiting, and tells whether there was any. */
    boolean topUp() {
        int before = size();
        if (before >= MAX_SIZE) {
            return false;
        }
        while (bytes < MAX_BYTES) {
            CommitJob<?> job = waitingJobs.poll();
            if (job == null) {
                break;
            }
            jobs.add(job);
            bytes += job.size;
        }
        for (Transition transition = waitingTransitions.poll();
                transition != null;
                transition = waitingTransitions.poll()) {
            transitions.add(transition);
        }
        return size() > before;
    }

    /** All transitions together, then each job alone. */
    List<CommitBatch> parts() {
        List<CommitBatch> parts = new ArrayList<>();
        if (!transitions.isEmpty()) {
            parts.add(of(List.of(), transitions));
        }
        jobs.forEach(job -> parts.add(of(List.of(job), List.of())));
        return parts;
    }
}
