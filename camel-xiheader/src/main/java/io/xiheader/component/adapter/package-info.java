// SPDX-License-Identifier: Apache-2.0
/** The queue adapter's options, and the routes that consume a rules file's sources. */
@NullMarked
package io.xiheader.component.adapter;

import org.jspecify.annotations.NullMarked;
