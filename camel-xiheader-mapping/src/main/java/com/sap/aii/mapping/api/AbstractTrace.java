// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** The trace, under the type that newer mappings name. */
public abstract class AbstractTrace implements MappingTrace {}
