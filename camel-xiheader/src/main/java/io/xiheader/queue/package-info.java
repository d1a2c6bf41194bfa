// SPDX-License-Identifier: Apache-2.0
/** What an application can use of the durable queue: the operator, with its filters, reports and events. */
@NullMarked
package io.xiheader.queue;

import org.jspecify.annotations.NullMarked;
