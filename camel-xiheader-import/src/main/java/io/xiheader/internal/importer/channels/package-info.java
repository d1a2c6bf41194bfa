// SPDX-License-Identifier: Apache-2.0
/** Makes senders and receivers of PI's communication channels. */
@NullMarked
package io.xiheader.internal.importer.channels;

import org.jspecify.annotations.NullMarked;
