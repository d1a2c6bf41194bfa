// SPDX-License-Identifier: Apache-2.0
/** The steps that read and write wire forms. */
@NullMarked
package io.xiheader.internal.steps.form;

import org.jspecify.annotations.NullMarked;
