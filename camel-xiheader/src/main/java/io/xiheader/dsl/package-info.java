/** The steps as a fluent extension of Camel's Java DSL, and as plain processors. */
@NullMarked
package io.xiheader.dsl;

import org.jspecify.annotations.NullMarked;
