// SPDX-License-Identifier: Apache-2.0
package io.xiheader.match;

/** A named rule that applies to the messages it matches. */
public interface Matching {
    String name();

    Match match();
}
