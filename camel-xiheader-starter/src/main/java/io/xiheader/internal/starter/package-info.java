// SPDX-License-Identifier: Apache-2.0
/** Spring Boot's auto-configuration. Applications use it through properties and beans alone. */
@NullMarked
package io.xiheader.internal.starter;

import org.jspecify.annotations.NullMarked;
