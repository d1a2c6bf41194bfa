// SPDX-License-Identifier: Apache-2.0
/** The XI header as JMS properties. */
@NullMarked
package io.xiheader.internal.format.jms;

import org.jspecify.annotations.NullMarked;
