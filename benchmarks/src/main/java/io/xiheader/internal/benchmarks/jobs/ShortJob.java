// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.jobs;

import org.apache.camel.Message;

/** A short piece of work that several routes can do: its inputs, and the answer that each route must give. */
interface ShortJob {
    /** How many different inputs there are. */
    int inputs();

    void fill(Message message, int input);

    Object expected(int input);

    Object answer(Message message);
}
