// SPDX-License-Identifier: Apache-2.0
/** Takes the messages of senders from their sources. */
@NullMarked
package io.xiheader.internal.source;

import org.jspecify.annotations.NullMarked;
